import * as paths from '../../files/paths';
import { msg, t } from '../../i18n';
import { sizeOfShares, type Assembly, type Budget } from '../../model/assembly';
import { idsOf, titlesOf } from '../../model/run';
import { inFile, lines } from '../example';
import type { Rule, RuleContext } from '../rule';
import { OWN_LIMIT, ownBudgetOf } from '../shared/own-budget';

const NEARLY_FULL = 0.9;
export const instructionsNearBudget: Rule = {
  id: 'instructions/near-budget',
  severities: ['info'],
  marksNoText: true,
  example: inFile('AGENTS.md', lines(1250), lines(500)),
  explain: () => ({
    what: t('A chain of instruction files fills over 90% of a budget.'),
    why: t('A few more lines will cut one of them. It is reported once, on the largest file.'),
    fix: t('Shorten the files, move detail into skills, or raise the budget.'),
  }),
  check(context) {
    const { file, fates, losses } = context;
    const nearlyFull = fates
      .filter(({ part }) => part.kind === 'file')
      .filter(
        ({ harness }) =>
          !losses.some((loss) => loss.harness === harness && loss.cause.code === 'budget'),
      )
      .flatMap((fate) =>
        (fate.assembly ? budgetsOf(context, fate.assembly) : []).map((budget) => {
          const used = sizeOfShares(budget.shares);
          return { ...fate, budget, fill: used / budget.limit };
        }),
      )
      .filter(({ budget, fill }) => fill > NEARLY_FULL && fill <= 1 && isLargest(context, budget));
    const [fullest] = nearlyFull.toSorted((a, b) => b.fill - a.fill);
    if (!file || !fullest) return [];
    const { name, limit } = fullest.budget;
    const folder = paths.display(fullest.session.cwd, context);
    const percent = Math.floor(fullest.fill * 100);
    const message =
      name === OWN_LIMIT
        ? msg(
            'Started in `{0}`, the instructions fill {1}% of `{2}` ({3}).',
            folder,
            percent,
            name,
            limit,
          )
        : msg(
            'Started in `{0}`, {1} fills {2}% of its budget for instructions (`{3}`, {4}), so a little more will be cut. Shorten the files.',
            folder,
            titlesOf([fullest]),
            percent,
            name,
            limit,
          );
    const [at, harnesses] = [file.firstLine(), idsOf(nearlyFull)];
    return [{ at, severity: 'info', message, harnesses, suggest: context.sectionMoves }];
  },
};

function budgetsOf({ limits, root }: RuleContext, assembly: Assembly): readonly Budget[] {
  const { budgets = [] } = assembly;
  const limit = limits.instructions;
  return limit === undefined ? budgets : [...budgets, ownBudgetOf(assembly, root, limit)];
}

function isLargest({ files, path }: RuleContext, { shares }: Budget): boolean {
  const [largest] = shares.filter((share) => share.path).sort((a, b) => b.size - a.size);
  return !!largest?.path && files.identity(largest.path) === files.identity(path);
}
