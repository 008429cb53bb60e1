import { cached } from '../../cached';
import * as paths from '../../files/paths';
import { perFile, type SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import type { Report } from '../../model/finding';
import type { PlacedManifest } from '../../model/lookups';
import { Certainty, packageKeyOf, packagesIn, type PackageWord } from '../../syntax/mentions';
import { inFile } from '../example';
import type { Rule, RuleContext } from '../rule';
import { isAboutManifests, isInUse, listingsByKey, type Listing } from '../shared/dependencies';
import { proseOf, skipWithoutHistory, staleReport, withinLimit } from '../shared/prose';

export const referenceDependency: Rule = {
  id: 'reference/dependency',
  severities: ['warning'],
  readsProject: true,
  checksBundled: true,
  isOffByDefault: true,
  example: inFile('AGENTS.md', 'Format dates with `moment`.', 'Format dates with `dayjs`.', {
    'preamble.yaml': 'rules:\n  reference/dependency: warning',
    'package.json': {
      committed: '{"dependencies": {"moment": "2"}}',
      now: '{"dependencies": {"dayjs": "1"}}',
    },
  }),
  explain: () => ({
    what: t('The text names a dependency that a manifest once listed, and none does now.'),
    why: t(
      'The model writes code for a library that is not installed. This rule is off until you give it a level, since the names of many packages are also ordinary words.',
    ),
    fix: t('Say what the project uses now.'),
  }),
  check(context) {
    const file = proseOf(context);
    if (!file || !isAboutManifests(context)) return [];
    const { manifests: earlier, gap } = context.formerManifests();
    const [now, former] = [listingsByKey(context.manifests()), listingsByKey(earlier)];
    skipWithoutHistory(context, gap);
    const isKnown = (key: string): boolean => now.has(key) || former.has(key);
    return withinLimit(context, packagesIn(file, isKnown)).flatMap((word) => {
      const key = packageKeyOf(word.target);
      return now.has(key) ? [] : removed(context, file, word, former.get(key) ?? []);
    });
  },
};

/** Every word in the names that are listed: `playwright` is still there as `@playwright/test`. */
const wordsOf = cached(
  (manifests: readonly PlacedManifest[]): ReadonlySet<string> =>
    new Set(
      manifests
        .flatMap(({ name = '', scripts, dependencies }) => [
          name,
          ...scripts,
          ...dependencies.map((each) => each.name).filter((each) => !each.startsWith('@types/')),
        ])
        .flatMap((name) => [...name.split(/[@/]/), ...name.split(/[@/_.:-]/)])
        .map(packageKeyOf),
    ),
);

/** The packages that a command of the text installs. */
const installedBy = perFile(({ text }): ReadonlySet<string> => {
  const commands = text.match(
    /\b(?:npm|pnpm|yarn|bun|pip3?|uv|cargo|go) (?:install|add|i|get) .{1,400}/g,
  );
  return new Set(commands?.flatMap((command) => command.match(/@?[\w./-]+/g) ?? []));
});

function removed(
  context: RuleContext,
  file: SourceFile,
  word: PackageWord,
  before: readonly Listing[],
): Report[] {
  // A manifest that is gone took a whole package with it, which the text need not mean.
  const last = before.find(
    ({ path, name }) =>
      context.files.isFile(path) && (!word.target.includes(' ') || name.includes('-')),
  );
  if (!last || word.wording < Certainty.likely || !isInUse(word) || word.place === 'fence')
    return [];
  if (wordsOf(context.manifests()).has(packageKeyOf(word.target))) return [];
  if (installedBy(file).has(last.name)) return [];
  // A tool may be run from elsewhere, and then keeps its settings here.
  const ownFiles = [last.name, `.${last.name}`, `.${last.name}-config.yaml`, `${last.name}.toml`];
  if (ownFiles.some((name) => context.foldersWith(name).length > 0)) return [];
  const fault = msg(
    '`{0}` no longer lists `{1}`.',
    paths.relativePosix(context.root, last.path),
    last.name,
  );
  return [staleReport(context, file.at(word), fault, [], msg('Say what the project uses now.'))];
}
