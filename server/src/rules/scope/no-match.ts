import { globFault } from '../../files/globs';
import * as paths from '../../files/paths';
import type { Location, SourceFile } from '../../files/source-file';
import { because, excerpt, joined, msg, t } from '../../i18n';
import { groupBy } from '../../lists';
import { changeTo } from '../../model/cause';
import type { Report } from '../../model/finding';
import { idsOf, titlesOf, type Fate } from '../../model/run';
import { inFile, withFields } from '../example';
import type { Rule, RuleContext } from '../rule';

export const scopeNoMatch: Rule = {
  id: 'scope/no-match',
  severities: ['warning', 'info'],
  readsProject: true,
  example: inFile(
    '.claude/rules/api.md',
    `${withFields('paths: "./src/**"')}Validate all input.`,
    `${withFields('paths: "src/**"')}Validate all input.`,
    { 'src/api.ts': '' },
  ),
  explain: () => ({
    what: t('A glob that ties a rule or skill to some files matches no file of the project.'),
    why: t(
      'If none of its globs matches, the text is never sent. A single stale folder among them is advice.',
    ),
    fix: t('Correct the glob, or remove it.'),
  }),
  check(context) {
    const { file, fates, root } = context;
    if (!file || context.isPublished || !paths.isWithin(root, file.path)) return [];
    const scoped = fates.filter(({ part }) => part.when?.on === 'read' && part.when.globs);
    const reports = groupBy(scoped, ({ harness }) => harness).flatMap((same) =>
      deadGlobs(context, file, same),
    );
    return groupBy(reports, ({ at, severity }) => `${at.start} ${severity}`).map((same) => ({
      ...same[0],
      harnesses: same.flatMap(({ harnesses }) => harnesses),
    }));
  },
};

function deadGlobs(context: RuleContext, file: SourceFile, fates: readonly Fate[]): Report[] {
  const whens = fates.flatMap(({ part: { when } }) => (when?.on === 'read' ? when : []));
  const matcherOf = fates[0]?.harness.globMatcher;
  const bases = [...new Set(whens.map(({ base }) => base))];
  const globs = (whens[0]?.globs ?? []).filter((glob) => !glob.startsWith('!'));
  if (!matcherOf) return [];
  // One past the limits is not tried, which `file/limit` says.
  const isLive = (glob: string): boolean =>
    !!globFault(glob) || bases.some((base) => context.mayHaveFile(base, glob, matcherOf([glob])));
  const dead = globs.filter((glob) => !isLive(glob));
  const isNever = dead.length === globs.length;
  return dead.flatMap((glob, index): Report[] => {
    const at = placeOf(file, glob);
    const meant = repairsOf(glob).find((each) => each !== glob && isLive(each));
    // Globs for kinds of file that the project may have one day are usual.
    const namesFolder = /^[^*{?[]+\//.test(glob);
    if (!meant && (isNever ? index > 0 : !namesFolder)) return [];
    const reason =
      isNever && dead.length > 1
        ? msg('`{0}` matches no file, nor do its other globs.', excerpt(glob))
        : msg('`{0}` matches no file.', excerpt(glob));
    const message = joined(
      because(isNever && msg('{0} will never send this text.', titlesOf(fates)), reason),
      meant ? msg('Did you mean `{0}`?', meant) : msg('Correct the glob, or remove it.'),
    );
    const isAsTyped = file.text.slice(at.start, at.end) === glob;
    const isQuoted = /["']/.test(file.text.slice(file.lineAt(at.start).start, at.start));
    const fixes =
      meant && isAsTyped
        ? [changeTo(at, meant.startsWith('*') && !isQuoted ? `"${meant}"` : meant, meant)]
        : [];
    return [
      {
        at,
        severity: isNever || meant ? 'warning' : 'info',
        message,
        harnesses: idsOf(fates),
        fixes,
      },
    ];
  });
}

function repairsOf(glob: string): string[] {
  const plain = glob.replace(/\\+/g, '/').replace(/^\.?\//, '');
  return [plain, plain.replace(/\*\*(?=\.)/, '**/*'), `**/${plain}`];
}

function placeOf(file: SourceFile, glob: string): Location {
  const isWhole = (index: number): boolean =>
    /[\s"',[]/.test(file.text.charAt(index - 1)) &&
    /[\s"',\]]/.test(file.text.charAt(index + glob.length));
  let start = file.text.indexOf(glob);
  while (start >= 0 && !isWhole(start)) start = file.text.indexOf(glob, start + 1);
  return start < 0 ? file.firstLine() : file.at({ start, end: start + glob.length });
}
