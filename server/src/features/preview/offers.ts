// What the page offers beside the headline. It takes longer to work out than a keystroke may.
import { verdictOf } from '../../engine';
import { plainText } from '../../i18n';
import type { Harness } from '../../model/harness';
import type { OtherHarness } from '../../protocol';
import { newFindingsOf } from '../check/baseline';
import type { Assessment } from './file-headline';
import { assess } from './headline';
import { statusView } from './labels';
import { subjectOf } from './own-parts';
import { isFailureIn } from './reach';
import { stateOf, type PreviewState } from './setup';

export function otherHarnessesOf(state: PreviewState): OtherHarness[] {
  const { project, harness: shown } = state;
  return (shown ? project.harnesses : [])
    .filter((harness) => harness !== shown)
    .map((harness) => {
      const { status, isFailure } = statusIn(state, harness);
      return { id: harness.id, title: harness.title, ...statusView(status), isFailure };
    });
}

/** For one file, the verdict spares the harness's catalogs, which may be long. */
function statusIn(state: PreviewState, harness: Harness): Pick<Assessment, 'status' | 'isFailure'> {
  const { project, setup } = state;
  const { path, cwd, asInstalled } = setup;
  if (subjectOf(state) !== 'file') {
    return assess(
      stateOf(project.workspace, { path, cwd, asInstalled, harness: harness.id, options: {} }),
    );
  }
  const { status } = verdictOf(project, harness, project.session(harness, { cwd }), path);
  return { status, isFailure: isFailureIn(project, path, harness, status) };
}

/** The first fix of the finding that stands where the loss has its cause. */
export function fixOf(state: PreviewState): string | undefined {
  const { project, harness } = state;
  const { fault, isFailure, status } = assess(state);
  if (!fault || (!isFailure && status !== 'loaded')) return undefined;
  const findings = newFindingsOf(project, fault.path).filter(
    ({ at, harnesses }) => at.start === fault.start && (!harness || harnesses.includes(harness.id)),
  );
  const finding = findings.find(({ severity }) => severity === 'error') ?? findings[0];
  const fix = finding && (finding.fixes[0] ?? finding.suggest()[0]);
  return fix && plainText(fix.title);
}
