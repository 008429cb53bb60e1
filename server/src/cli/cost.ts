import { costOf } from '../features/cost';
import { costView } from '../features/preview';
import { TOKEN_ENCODING } from '../features/shared/tokens';
import { t } from '../i18n';
import type { CostRow, CostView } from '../protocol';
import { EXIT, inert, padded, paint, paragraph, print, toJson, widest } from './terminal';
import { projectHere, tellReleases, type HarnessFlags } from './workspace';

const BAR_CELLS = 20;

export interface CostFlags extends HarnessFlags {
  readonly cwd?: string;
  readonly json?: boolean;
}

export function cost(flags: CostFlags): number {
  const { project, cwd } = projectHere(flags);
  const costs = project.harnesses.map((harness) =>
    costOf(project, harness, project.session(harness, { cwd })),
  );
  if (flags.json) {
    const harnesses = costs.map((each) => ({ ...each, harness: each.harness.id }));
    print(toJson({ cwd, tokenEncoding: TOKEN_ENCODING, harnesses }));
  } else {
    tellReleases(project);
    const note = paint('dim', t('Tokens are estimated with {0}.', TOKEN_ENCODING));
    print(`${[...costs.map(costView).map(blockOf), note].join('\n\n')}\n`);
  }
  return EXIT.fine;
}

function blockOf({ title, total, notes, parts, later }: CostView): string {
  const width = widest([...parts, ...later].map(({ label }) => inert(label)));
  const linesOf = (rows: readonly CostRow[]): string[] =>
    rows.map(({ label, bytes, size }) => {
      const cells = Math.ceil((BAR_CELLS * bytes) / Math.max(...rows.map((row) => row.bytes)));
      return `  ${padded(inert(label), width)}  ${paint('blue', padded('█'.repeat(cells), BAR_CELLS))}  ${size}`;
    });
  return [
    `${paint('bold', title)}  ${total}`,
    ...notes.map((note) => paint('dim', paragraph(note))),
    ...linesOf(parts),
    ...(later.length > 0 ? [`  ${paint('bold', t('Later, on demand'))}`, ...linesOf(later)] : []),
  ].join('\n');
}
