import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import type { Report } from '../../model/finding';
import { packageKeyOf, packagesIn, type PackageWord } from '../../syntax/mentions';
import { inFile } from '../example';
import type { Rule, RuleContext } from '../rule';
import { isAboutManifests, isInUse, listingsByKey, type Listing } from '../shared/dependencies';
import { proseOf, staleReport, withinLimit } from '../shared/prose';

export const referenceVersion: Rule = {
  id: 'reference/version',
  severities: ['warning'],
  readsProject: true,
  checksBundled: true,
  example: inFile('AGENTS.md', 'The site uses React 18.', 'The site uses React 19.', {
    'package.json': '{"dependencies": {"react": "^19.1.0"}}',
  }),
  explain: () => ({
    what: t('The text names a major version of a dependency that the manifests have left behind.'),
    why: t(
      'The model writes code for a version that is not installed. The manifests of npm, Python, Cargo and Go are read.',
    ),
    fix: t('Say what the project uses now.'),
  }),
  check(context) {
    const file = proseOf(context);
    if (!file || !isAboutManifests(context)) return [];
    const listings = listingsByKey(context.manifests());
    return withinLimit(
      context,
      packagesIn(file, (key) => listings.has(key)),
    ).flatMap((word) =>
      leftBehind(context, file, word, listings.get(packageKeyOf(word.target)) ?? []),
    );
  },
};

function leftBehind(
  context: RuleContext,
  file: SourceFile,
  word: PackageWord,
  listings: readonly Listing[],
): Report[] {
  const { version } = word;
  if (!version?.isMarked) return [];
  // The file of a package is about that package, whatever the others use.
  const [folder = context.root] = context
    .bases()
    .filter((base) => listings.some(({ path }) => paths.isWithin(base, path)));
  const own = listings.filter(({ path }) => paths.isWithin(folder, path));
  const majors = own.flatMap(({ major }) => major ?? []);
  const least = Math.min(...majors);
  const first = own.find(({ major }) => major === least);
  if (!first || least <= version.major || !isInUse(word) || word.tellsOfChange) return [];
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
