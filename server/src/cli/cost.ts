import { costOf } from '../features/cost';
import { costView } from '../features/preview';
import { TOKEN_ENCODING } from '../features/shared/tokens';
import { t } from '../i18n';
import { printCosts } from './cost-text';
import { promptCost } from './prompt-cost';
import { EXIT, print, toJson, UsageError } from './terminal';
import { projectHere, tellReleases, type HarnessFlags } from './workspace';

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
    printCosts(costs.map(costView));
  }
  return EXIT.fine;
}
