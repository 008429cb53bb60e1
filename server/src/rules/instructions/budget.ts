import * as paths from '../../files/paths';
import type { Location } from '../../files/source-file';
import { msg, t } from '../../i18n';
import { distinctBy, groupBy } from '../../lists';
import type { Assembly } from '../../model/assembly';
import type { Report } from '../../model/finding';
import { idsOf, type Loss } from '../../model/run';
import { inFile, lines } from '../example';
import type { Rule, RuleContext } from '../rule';
import { ownPartsOf } from '../shared/own-budget';
import { reportsOf, withSize } from '../shared/reports';

export const instructionsBudget: Rule = {
  id: 'instructions/budget',
  severities: ['warning'],
  marksNoText: true,
  example: inFile('AGENTS.md', lines(1300), lines(500), {
    'web/AGENTS.md': [{ repeat: 'Run the web tests first.\n', times: 80 }],
  }),
  explain: () => ({
    what: t(
      'An instruction file is cut or left out from some working folder, or passes `limits.instructions`.',
    ),
    why: t(
      'One budget serves all the files from the root down to the working folder, so one that grows can push out another. The range starts at the first byte lost.',
    ),
    fix: t('Shorten the files, move detail into skills, or raise the budget.'),
  }),
  check(context) {
    const cuts = reportsOf(withFolders(context), 'budget', { byPlace: true });
    const own = overOwnLimit(context);
    const all = own && !cuts.some(({ at }) => at.start === own.at.start) ? [own, ...cuts] : cuts;
    return all.map((report) => ({
      ...withSize(context.file, report),
      at: firstLineOf(context, report.at),
      suggest: context.sectionMoves,
    }));
  },
};

/** A squiggle under all that is lost would make unreadable the very text that must be edited. */
function firstLineOf({ file }: RuleContext, lost: Location): Location {
  if (!file) return lost;
  const firstText = lost.start + Math.max(0, file.text.slice(lost.start, lost.end).search(/\S/));
  return { ...lost, end: Math.max(lost.start, Math.min(lost.end, file.lineAt(firstText).end)) };
}

/** Says where the harness must start for the loss, unless the project's root will do. */
function withFolders(context: RuleContext): Loss[] {
  const losses = context.losses.filter(({ cause }) => cause.code === 'budget');
  return groupBy(losses, ({ harness, cause }) => `${harness.id} ${cause.at.start}`).flatMap(
    (same) => {
      const [first, ...others] = same;
      const { cause, session } = first;
      if (!cause.effect || session.cwd === context.root) return same;
      const folder = paths.display(session.cwd, context);
      const more = distinctBy(same, (loss) => loss.session.cwd).length - 1;
      const effect =
        more === 0
          ? msg('{0} when started in `{1}`', cause.effect, folder)
          : msg('{0} when started in `{1}` (and in {2} more)', cause.effect, folder, more);
      return [{ ...first, cause: { ...cause, effect } }, ...others];
    },
  );
}

function overOwnLimit(context: RuleContext): Report | undefined {
  const { file, fates } = context;
  const limit = context.limits.instructions;
  if (!file || limit === undefined) return undefined;
  const overruns = fates.flatMap((fate) => {
    const overrun = fate.assembly && overrunIn(context, fate.assembly, limit);
    return overrun ? [{ ...fate, ...overrun }] : [];
  });
  const [earliest] = overruns.toSorted((a, b) => a.at.start - b.at.start);
  if (!earliest) return undefined;
  return {
    at: file.at({ start: earliest.at.start, end: file.text.length }),
    severity: 'warning',
    message: msg(
      'From here on the instructions pass `limits.instructions`: started in `{0}` they have {1} bytes, and the limit is {2}. Shorten them.',
      paths.display(earliest.session.cwd, context),
      earliest.total,
      limit,
    ),
    harnesses: idsOf(overruns),
  };
}

function overrunIn(
  { files, path, root }: RuleContext,
  assembly: Assembly,
  limit: number,
): { at: Location; total: number } | undefined {
  let total = 0;
  let at: Location | undefined;
  for (const { part, size } of ownPartsOf(assembly, root)) {
    const past = part.text.slice(part.text.headWithin(limit - total).length);
    at ??= past.spans.find(
      ({ source }) => files.identity(source.path) === files.identity(path),
    )?.source;
    total += size;
  }
  return at && { at, total };
}
