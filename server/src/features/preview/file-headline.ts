// What one harness, or the user's own program, makes of one file, in words.
import { recordOf, verdictAsAssembled, verdictOf, type Verdict } from '../../engine';
import type { Location } from '../../files/source-file';
import { sentences, t } from '../../i18n';
import { distinctBy } from '../../lists';
import { isEntry, type Part } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import type { Headline, LinkView } from '../../protocol';
import { linksOf } from './parts';
import { isFailureIn, unseenFaultOf } from './reach';
import { canShow, shows, type PreviewState } from './setup';
import { strippedFrom } from './unsent';

export interface Assessment extends Omit<
  Headline,
  'doubts' | 'isGuess' | 'key' | 'links' | 'fault'
> {
  readonly links?: readonly LinkView[];
  /** The part of which the detail speaks. */
  readonly part?: Part;
  /** Where the finding on the loss stands. */
  readonly fault?: Location;
}

export function sentByProgram({ project, setup }: PreviewState): Assessment {
  const name = project.display(setup.path);
  const sent = { status: 'loaded', isFailure: false, isCounted: true } as const;
  // Any text can be tried as a prompt file.
  if (recordOf(project, setup.options.file ?? setup.path).form !== 'template') {
    return { ...sent, text: t('Read as a prompt file, `{0}` would go to the model', name) };
  }
  const text = t('Your own program sends `{0}` to the model', name);
  return { ...sent, text, detail: t('It is a prompt file, which no harness reads.') };
}

export function ofFile(state: PreviewState, own: readonly Part[]): Assessment {
  const { project, harness, assembler, session, setup, first } = state;
  const { path } = setup;
  const name = project.display(path);
  const isShown = shows({ ...state, assembly: first }, path);
  const verdict = harness
    ? verdictOf(project, harness, session, path)
    : verdictAsAssembled(project, assembler, session, path);
  if (isShown && (!verdict || verdict.status === 'unseen')) {
    const text = t('{0} reads `{1}` as settings', harness?.title ?? t('Your program'), name);
    return { status: 'loaded', isFailure: false, text, detail: t('None of its text is sent.') };
  }
  const elsewhere = !shows(state, path) && canShow(project.workspace, path);
  if (!verdict || (!isShown && verdict.sentBytes)) {
    const text = t('`{0}` is not in this prompt', name);
    return { status: 'unseen', isFailure: false, text, canShow: elsewhere };
  }
  if (!harness && verdict.status === 'loaded') return sentByProgram(state);

  const { status } = verdict;
  const part = own.find((each) => each.status === status);
  const unseenFault = status === 'unseen' ? unseenFaultOf(project, path, assembler) : undefined;
  const causes = [...(part?.causes ?? []), ...(unseenFault ? [unseenFault] : [])].filter(
    ({ severity }) => status !== 'loaded' || severity !== 'info',
  );
  const [misplacement] = status === 'unseen' ? recordOf(project, path).misplacements : [];
  const isWhole = status === 'loaded' && causes.length === 0;
  return {
    status: verdict.isCutLater ? 'truncated' : status,
    isFailure: !!verdict.isCutLater || isFailureIn(project, path, assembler, status),
    ...wordsFor(state, verdict, part, isWhole),
    detail: isWhole ? noteOn(state, part) : detailOf(verdict, causes),
    part,
    links: part && !isWhole ? linksOf(project, part) : [],
    fault: isWhole ? undefined : (causes[0] ?? misplacement?.cause ?? verdict.cause)?.at,
    canShow: elsewhere,
  };
}

function detailOf({ status, reason }: Verdict, causes: readonly Cause[]): string {
  // The reason of a part that arrives only says so.
  const untold = status === 'loaded' || status === 'unseen' ? causes : [];
  const all = [
    status === 'loaded' ? undefined : reason,
    ...untold.map((cause) => cause.reason),
    ...causes.map(({ advice }) => advice),
  ];
  return sentences(...distinctBy(all, (each) => each?.key));
}

function wordsFor(
  state: PreviewState,
  { status, isCutLater }: Verdict,
  part: Part | undefined,
  isWhole: boolean,
): Pick<Assessment, 'text' | 'isCounted'> {
  const { project, harness, setup } = state;
  const who = harness?.title ?? t('The model');
  const isListed = !!part && isEntry(part);
  const what = (part && entryName(part)) ?? `\`${project.display(setup.path)}\``;
  if (isCutLater) return { text: t('{0} cuts the text of {1}', who, what) };
  if (isListed && status === 'disabled')
    return { text: t('{0} does not offer {1} to the model', who, what) };
  if (isListed && status === 'on-demand' && part.when?.on !== 'read') {
    return { text: t('{0} receives {1} only when you call on it', who, what) };
  }
  switch (status) {
    case 'loaded': {
      if (isListed) return { text: t('{0} offers {1} to the model', who, what), isCounted: true };
      const isAll =
        isWhole &&
        recordOf(project, setup.path).form === 'whole' &&
        strippedFrom(state, setup.path).length === 0;
      const text = isAll
        ? t('{0} receives all of {1}', who, what)
        : t('{0} receives {1}', who, what);
      return { text, isCounted: true };
    }
    case 'truncated':
      return {
        text: isListed
          ? t('{0} cuts the description of {1}', who, what)
          : t('{0} cuts {1} short: {2}% of it is not sent', who, what, percentCut(part)),
      };
    case 'on-demand':
      return { text: t('{0} receives {1} later, when it is needed', who, what) };
    case 'duplicate':
      return { text: t('{0} already has the text of {1}', who, what) };
    case 'not-modelled':
      return { text: t('Preamble cannot tell whether {0} receives {1}', who, what) };
    default:
      return { text: t('{0} does not receive {1}', who, what) };
  }
}

function percentCut(part: Part | undefined): number {
  const [sent, cut] = [part?.text.bytes ?? 0, part?.cut?.text.bytes ?? 0];
  return Math.ceil((100 * cut) / Math.max(1, sent + cut));
}

function entryName({ kind, name }: Part): string | undefined {
  if (kind === 'skill') return t('the skill `{0}`', name);
  if (kind === 'command') return t('the command `{0}`', name);
  return kind === 'subagent' ? t('the subagent `{0}`', name) : undefined;
}

/** For a file that arrives as it was meant to. */
function noteOn(state: PreviewState, part: Part | undefined): string | undefined {
  if (part?.kind === 'subagent')
    return t('That counts its description. Once started, it gets the prompt below.');
  if (part && isEntry(part))
    return t('That counts its description. Its body is sent when it is called on.');
  return strippedFrom(state, state.setup.path).length > 0
    ? t('Some of its text, such as frontmatter or a comment, is taken out first.')
    : undefined;
}
