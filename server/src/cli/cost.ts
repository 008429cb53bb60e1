import { costOf, type BudgetCost, type Cost, type PluginCost } from '../features/cost';
import { usageOf } from '../features/preview/budgets';
import { channelTitle } from '../features/preview/labels';
import { TOKEN_ENCODING, totalOf } from '../features/shared/tokens';
import { t } from '../i18n';
import { laterSection, printCosts, type CostRow, type CostSection } from './cost-text';
import { promptCost } from './prompt-cost';
import { EXIT, print, toJson, UsageError } from './terminal';
import { projectHere, tellReleases, type HarnessFlags } from './workspace';

const MOST_ROWS = 8;

export interface CostFlags extends HarnessFlags {
  readonly cwd?: string;
  readonly json?: boolean;
}

export function cost(file: string | undefined, flags: CostFlags): number {
  if (file !== undefined) {
    if (flags.harness) throw new UsageError(t('Give either a prompt file or --harness.'));
    return promptCost(file, flags);
  }
  const { project, cwd } = projectHere(flags);
  const costs = project.harnesses.map((harness) =>
    costOf(project, harness, project.session(harness, { cwd })),
  );
  if (flags.json) {
    const harnesses = costs.map((each) => ({ ...each, harness: each.harness.id }));
    print(toJson({ cwd, tokenEncoding: TOKEN_ENCODING, harnesses }));
  } else {
    tellReleases(project);
    printCosts(costs.map(sectionsOf));
  }
  return EXIT.fine;
}

/** What users install stands apart from the project's own files, which they do not get. */
function sectionsOf({ harness, parts, later, budgets, plugins, errors }: Cost): CostSection[] {
  const own = parts.filter(({ asInstalled }) => !asInstalled);
  const { tokens, bytes } = totalOf(own);
  const total = t('~{0} tokens ({1} bytes) in every request', tokens, bytes);
  const notes = [
    ...errors.map((error) => t('{0} sends nothing: {1}', harness.title, error)),
    ...budgets
      .filter((budget) => budget.own > budget.installed)
      .map((budget) => budgetInWords({ ...budget, used: budget.used - budget.installed })),
  ];
  return [
    {
      title: harness.title,
      total: plugins.length > 0 ? t('{0} in this project', total) : total,
      notes,
      rows: largestOf(own),
    },
    ...installedSection(plugins),
    ...laterSection(largestOf(later)),
  ];
}

/** The files of one plugin; or the plugins of a marketplace, with the budgets that they pass. */
function installedSection(plugins: readonly PluginCost[]): CostSection[] {
  const [first, ...others] = plugins;
  if (!first) return [];
  const { tokens, bytes } = totalOf(plugins);
  const total = t("~{0} tokens ({1} bytes) in each of a user's requests", tokens, bytes);
  if (others.length === 0) {
    const notes = first.budgets.map(budgetInWords);
    return [{ title: t('As installed'), total, notes, rows: largestOf(first.parts) }];
  }
  const notes = plugins.flatMap(({ name, budgets }) =>
    budgets
      .filter(({ used, limit }) => used > limit)
      .map((budget) => t('{0}: {1}', name, budgetInWords(budget))),
  );
  return [
    { title: t('As installed, all {0} plugins', plugins.length), total, notes, rows: plugins },
  ];
}

function budgetInWords({ title, channel, used, ...budget }: BudgetCost): string {
  const percent = Math.ceil((100 * used) / Math.max(1, budget.limit));
  return t('{0}: {1} ({2}%).', title ?? channelTitle(channel), usageOf(used, budget), percent);
}

/** The largest, then the rest as one. */
function largestOf(rows: readonly CostRow[]): readonly CostRow[] {
  if (rows.length <= MOST_ROWS + 1) return rows;
  const rest = rows.slice(MOST_ROWS);
  return [...rows.slice(0, MOST_ROWS), { name: t('{0} more', rest.length), ...totalOf(rest) }];
}
