#!/usr/bin/env bash
# The body of action.yml. It ends with the status of `check`: the summary never fails a job.
set -f

preamble() { node "$GITHUB_ACTION_PATH/dist/cli.js" "$@"; }

harnesses=()
for id in ${PREAMBLE_HARNESSES//,/ }; do harnesses+=("--harness=$id"); done

paths=()
while IFS= read -r path; do
  if [ -n "$path" ]; then paths+=("$path"); fi
done <<<"$PREAMBLE_PATHS"

preamble check --format github --no-home "${harnesses[@]}" \
  ${PREAMBLE_BASELINE:+"--baseline=$PREAMBLE_BASELINE"} \
  ${PREAMBLE_MAX_WARNINGS:+"--max-warnings=$PREAMBLE_MAX_WARNINGS"} -- "${paths[@]}"
status=$?

summarise() {
  local ref=$PREAMBLE_DIFF_REF depth=() parents
  # The event's base can lag behind the commit that the pull request was merged into.
  parents=($(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p'))
  if [ "$ref" = "$PREAMBLE_PULL_BASE" ] && [ "${parents[1]:-none}" = "$PREAMBLE_PULL_HEAD" ]; then ref=${parents[0]}; fi
  if ! git rev-parse --quiet --verify --end-of-options "$ref^{commit}" >/dev/null; then
    # actions/checkout fetches one commit by default.
    if [ "$(git rev-parse --is-shallow-repository)" = true ]; then depth=(--depth=1); fi
    git fetch --quiet --no-tags "${depth[@]}" -- origin "$ref" || return
    ref=$(git rev-parse FETCH_HEAD)
  fi
  preamble diff --format markdown "${harnesses[@]}" -- "$ref" >>"$GITHUB_STEP_SUMMARY"
}

if [ -n "$PREAMBLE_DIFF_REF" ] && ! summarise; then
  echo '::warning title=Preamble::The step summary could not be written. The log says why.'
fi
exit "$status"
