#!/usr/bin/env bash
# The body of action.yml. It ends with the status of `check`: the summary never fails a job.
set -f

preamble() { node "$GITHUB_ACTION_PATH/dist/cli.js" "$@"; }

# In a container the checkout has another owner, and git refuses it. This holds for this step alone.
count=${GIT_CONFIG_COUNT:-0}
export "GIT_CONFIG_KEY_$count=safe.directory" "GIT_CONFIG_VALUE_$count=*" GIT_CONFIG_COUNT=$((count + 1))

# Stale paths and names are told from the history. That takes earlier code, but no large files.
fetch_history() {
  local lacking=()
  if [ "$(git rev-parse --is-shallow-repository)" = true ]; then lacking+=(--unshallow); fi
  if [[ "$(git config remote.origin.partialclonefilter)" = *tree:* ]]; then lacking+=(--refetch); fi
  if [ ${#lacking[@]} = 0 ]; then return; fi
  fetch() { git fetch --quiet --no-tags --no-recurse-submodules --filter=blob:limit=1m "${lacking[@]}" origin "$@"; }
  # The origin lacks a commit that an earlier step made.
  fetch "$(git rev-parse HEAD)" || fetch
}

if ! fetch_history; then
  echo '::warning title=Preamble::The git history could not be fetched. The log says why.'
fi

harnesses=()
for id in ${PREAMBLE_HARNESSES//,/ }; do harnesses+=("--harness=$id"); done

paths=()
while IFS= read -r path; do
  if [ -n "$path" ]; then paths+=("$path"); fi
done <<<"$PREAMBLE_PATHS"

# Prints a name for the revision, once its files are here.
fetched() {
  local ref=$1 parents
  # The event's base can lag behind the commit that the pull request was merged into.
  parents=($(git cat-file commit HEAD | sed -n '/^$/q; s/^parent //p'))
  if [ "$ref" = "$PREAMBLE_PULL_BASE" ] && [ "${parents[1]:-none}" = "$PREAMBLE_PULL_HEAD" ]; then ref=${parents[0]}; fi
  if ! git rev-parse --quiet --verify --end-of-options "$ref^{commit}" >/dev/null; then
    git fetch --quiet --no-tags -- origin "$ref" || return
    ref=$(git rev-parse FETCH_HEAD)
  fi
  # Preamble fetches nothing itself. This has git fetch the contents that a partial clone lacks.
  git diff --shortstat --no-ext-diff --no-textconv --no-relative --end-of-options "$ref" -- >/dev/null || return
  printf '%s\n' "$ref"
}

since=
if [ -n "$PREAMBLE_SINCE" ] && ! since=$(fetched "$PREAMBLE_SINCE"); then
  echo '::warning title=Preamble::The revision in "since" could not be fetched, so every finding is reported.'
fi

preamble check --format github --no-home "${harnesses[@]}" \
  ${since:+"--since=$since"} \
  ${PREAMBLE_BASELINE:+"--baseline=$PREAMBLE_BASELINE"} \
  ${PREAMBLE_MAX_WARNINGS:+"--max-warnings=$PREAMBLE_MAX_WARNINGS"} -- "${paths[@]}"
status=$?

summarise() {
  local ref
  ref=$(fetched "$PREAMBLE_DIFF_REF") || return
  preamble diff --format markdown --no-home "${harnesses[@]}" -- "$ref" >>"$GITHUB_STEP_SUMMARY"
}

if [ -n "$PREAMBLE_DIFF_REF" ] && ! summarise; then
  echo '::warning title=Preamble::The step summary could not be written. The log says why.'
fi
exit "$status"
