// `cost FILE`.
import { promptCostOf, type PartCost, type ScopeCost } from '../features/cost/prompt';
import { channelTitle } from '../features/preview/labels';
import { TOKEN_ENCODING } from '../features/shared/tokens';
import { Files } from '../files/files';
import { nodeDisk } from '../host/node-disk';
import { excerpt, listOf, t } from '../i18n';
import { promptRenderer } from '../prompt';
import { laterSection, printCosts, type CostRow, type CostSection } from './cost-text';
import { placeOf, pointOf } from './places';
import { promptNamed } from './prompt-file';
import { EXIT, print, toJson } from './terminal';

export function promptCost(typed: string, flags: { cwd?: string; json?: boolean }): number {
  const files = new Files(nodeDisk);
  const session = promptNamed(files, typed, flags.cwd);
  if (!session) return EXIT.faults;
  const costs = promptCostOf(session);
  if (flags.json) {
    const scopes = costs.map(({ fixedStart: { until, ...size }, ...cost }) => ({
      ...cost,
      fixedStart: {
        ...size,
        until: until && { variable: until.variable, ...pointOf(files, until.at) },
      },
    }));
    const harnesses = [{ harness: promptRenderer.id, ...scopes[0], budgets: [], scopes }];
    print(toJson({ cwd: session.cwd, tokenEncoding: TOKEN_ENCODING, harnesses }));
  } else {
    const views = costs.map((cost) => viewOf(cost, typed, files));
    printCosts(views, t('Each variable is taken to keep its default.'));
  }
  return costs.some(({ errors }) => errors.length > 0) ? EXIT.faults : EXIT.fine;
}

function viewOf(cost: ScopeCost, typed: string, files: Files): CostSection[] {
  const { scope, bytes, tokens, fixedStart, unfilled, errors } = cost;
  const { until } = fixedStart;
  const start = until
    ? t(
        'The first ~{0} tokens are the same in every request, up to `{1}` at {2}.',
        fixedStart.tokens,
        excerpt(until.variable),
        placeOf(files, until.at),
      )
    : t('All of it is the same in every request.');
  const names = listOf(unfilled.map((name) => `\`${excerpt(name)}\``));
  const head = {
    title: scope ? t('Scope {0}', scope) : typed,
    total: t('~{0} tokens ({1} bytes) in every request', tokens, bytes),
    notes:
      errors.length > 0
        ? errors.map((error) => t('It cannot be rendered: {0}', error))
        : [start, ...(names ? [t('Not counted: the value of {0}.', names)] : [])],
    rows: cost.parts.map(rowOf),
  };
  return [head, ...laterSection(cost.later.map(rowOf))];
}

function rowOf({ name, channel, bytes, tokens }: PartCost): CostRow {
  const label = channel === 'system' ? name : `${channelTitle(channel)}: ${name}`;
  return { name: label, bytes, tokens };
}
