import { cached } from '../../cached';
import * as paths from '../../files/paths';
import { perFile, type SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import { indexBy } from '../../lists';
import type { Report } from '../../model/finding';
import type { PlacedManifest } from '../../model/lookups';
import type { Dependency } from '../../syntax/manifest';
import { Certainty, packageKeyOf, packagesIn, type PackageWord } from '../../syntax/mentions';
import { inFile } from '../example';
import type { Rule, RuleContext } from '../rule';
import {
  bringsCode,
  isForOthers,
  proseOf,
  skipWithoutHistory,
  staleReport,
  withinLimit,
} from '../shared/prose';

export const referenceDependency: Rule = {
  id: 'reference/dependency',
  severities: ['warning'],
  readsProject: true,
  checksBundled: true,
  example: inFile('AGENTS.md', 'The site uses React 18.', 'The site uses React 19.', {
    'package.json': '{"dependencies": {"react": "^19.1.0"}}',
  }),
  explain: () => ({
    what: t(
      'The text names a dependency that no manifest lists any more, or a major version that the manifests have left behind.',
    ),
    why: t(
      'The model writes code for a library, or a version of it, that is not installed. The manifests of npm, Python, Cargo and Go are read, and git tells what they listed before.',
    ),
    fix: t('Say what the project uses now.'),
  }),
  check(context) {
    const file = proseOf(context);
    if (!file || isForOthers(context) || bringsCode(context) || context.manifests().length === 0)
      return [];
    const { manifests: earlier, gap } = context.formerManifests();
    const [now, former] = [listingsOf(context.manifests()), listingsOf(earlier)];
    skipWithoutHistory(context, gap);
    const isKnown = (key: string): boolean => now.has(key) || former.has(key);
    return withinLimit(context, packagesIn(file, isKnown)).flatMap((word) => {
      const key = packageKeyOf(word.target);
      const [listings, before = []] = [now.get(key), former.get(key)];
      return listings
        ? leftBehind(context, file, word, listings, before)
        : removed(context, file, word, before);
    });
  },
};

interface Listing extends Dependency {
  readonly path: string;
}

/** By key. A scoped package of the workspace counts as listed, and Go's go by their last step too. */
const listingsOf = cached((manifests: readonly PlacedManifest[]): Map<string, Listing[]> => {
  const all = manifests.flatMap(({ path, name, dependencies }): Listing[] =>
    [...dependencies, ...(name?.startsWith('@') ? [{ name }] : [])].flatMap((each) => [
      { ...each, path },
      ...(path.endsWith('go.mod') ? [{ ...each, name: each.name.replace(/.*\//, ''), path }] : []),
    ]),
  );
  return indexBy(all, ({ name }) => packageKeyOf(name));
});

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

function isMeant(word: PackageWord): boolean {
  const { words, place } = word;
  return !words.isExample && !words.isNegated && !words.allowsAbsence && place !== 'comment';
}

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
  if (!last || word.wording < Certainty.likely || !isMeant(word) || word.place === 'fence')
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

function leftBehind(
  context: RuleContext,
  file: SourceFile,
  word: PackageWord,
  listings: readonly Listing[],
  before: readonly Listing[],
): Report[] {
  const { version } = word;
  if (!version) return [];
  // The file of a package is about that package, whatever the others use.
  const [folder = context.root] = context
    .bases()
    .filter((base) => listings.some(({ path }) => paths.isWithin(base, path)));
  const own = listings.filter(({ path }) => paths.isWithin(folder, path));
  const majors = own.flatMap(({ major }) => major ?? []);
  const least = Math.min(...majors);
  const first = own.find(({ major }) => major === least);
  if (!first || least <= version.major || !isMeant(word) || word.tellsOfChange) return [];
  if (!version.isMarked && !before.some(({ major }) => major === version.major)) return [];
  const fault = msg(
    '`{0}` asks for version {1} of `{2}`, and the text says {3}.',
    paths.relativePosix(context.root, first.path),
    String(least),
    first.name,
    version.target,
  );
  return [
    staleReport(
      context,
      file.at(version),
      fault,
      [String(least)],
      msg('Say what the project uses now.'),
    ),
  ];
}
