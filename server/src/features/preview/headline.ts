// The one sentence on what becomes of the open file.
import {
  isCallable,
  recordOf,
  verdictAsAssembled,
  verdictOf,
  type Project,
  type Verdict,
} from '../../engine';
import type { Location } from '../../files/source-file';
import { listOf, sentences, t } from '../../i18n';
import { distinctBy } from '../../lists';
import { isEntry, isSent, partsOf, type Part, type Refusal } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import type { Kind } from '../../model/kinds';
import { isAsInstalled } from '../../model/mount';
import { caveatOf } from '../../model/release';
import type { Headline, LinkView } from '../../protocol';
import { ownIn, subjectOf } from './own-parts';
import { linksOf } from './parts';
import { linkTo } from './places';
import { isLoss, isFailureIn, unseenFaultOf } from './reach';
import { canShow, shows, type PreviewState } from './setup';
import { strippedFrom } from './unsent';

export interface Assessment extends Omit<Headline, 'doubts' | 'key' | 'links'> {
  readonly links?: readonly LinkView[];
  /** The part of which the detail speaks. */
  readonly part?: Part;
  /** Where the finding on the loss stands. */
  readonly fault?: Location;
}

export function assess(state: PreviewState): Assessment {
  const [refusal] = state.first.refusals ?? [];
  if (refusal) return refused(state, refusal);
  const own = partsOf(state.first).filter(ownIn(state));
  const subject = subjectOf(state);
  if (subject === 'prompt') return sentByProgram(state);
  if (subject !== 'file') return ofSeveral(state, own, subject);
  const assessment = ofFile(state, own);
  return own.some(isAsInstalled)
    ? { ...assessment, text: t('Once installed, {0}', assessment.text) }
    : assessment;
}

export function doubtsOf({ project, harness, session, setup }: PreviewState): string[] {
  if (!harness) return [];
  const { title } = harness;
  const evidence = project.uses.find((use) => use.harness === harness)?.evidence;
  const caveat = caveatOf(session.release, recordOf(project, setup.path).kind);
  return [
    evidence === 'assumed' &&
      t('{0} is a guess: nothing in this project says that it is used.', title),
    evidence === 'home' && t('{0} is a guess: it is set up on this machine.', title),
    caveat && t('What {0} does is {1}.', title, caveat),
  ].filter((doubt) => typeof doubt === 'string');
}

function refused({ project, harness, setup, first }: PreviewState, refusal: Refusal): Assessment {
  const { message, at, unfilled, isOwnFailure } = refusal;
  const name = project.display(setup.options.file ?? setup.path);
  const told = { detail: String(message), links: at ? [linkTo(project, at)] : [], fault: at };
  if (isOwnFailure) {
    const text = t('Preamble cannot tell what becomes of `{0}`', name);
    return { status: 'not-modelled', isFailure: false, text, ...told };
  }
  const isFault = first.causes?.some((cause) => cause.severity === 'error');
  if (!harness && unfilled && !isFault) {
    const text = t('Your program can send `{0}` once it gives each variable a value', name);
    return { status: 'on-demand', isFailure: false, text, ...told };
  }
  const text = harness
    ? t('{0} does not start, so the model receives nothing', harness.title)
    : t('Your program cannot send `{0}`', name);
  return { status: 'dropped', isFailure: true, text, ...told };
}

function sentByProgram({ project, setup }: PreviewState): Assessment {
  const text = t('Your own program sends `{0}` to the model', project.display(setup.path));
  const detail = t('It is a prompt file, which no harness reads.');
  return { status: 'loaded', isFailure: false, text, isCounted: true, detail };
}

/** For a plugin, or for all the files that are read in a folder. */
function ofSeveral(
  state: PreviewState,
  own: readonly Part[],
  subject: 'plugin' | 'folder',
): Assessment {
  const { project, assembler } = state;
  const byFile = (parts: readonly Part[]): Part[] =>
    distinctBy(parts, ({ source }) => source?.path);
  const lost = byFile(own.filter(({ status }) => isLoss(status) && status !== 'overridden'));
  const arriving = byFile(own.filter((part) => isSent(part) || isCallable(part)));
  const [first] = lost;
  const clause = first
    ? t('{0} cuts or skips {1} files', assembler.title, lost.length)
    : arriving.length > 0
      ? t('{0} receives {1}', assembler.title, countsOf(project, arriving))
      : t('{0} receives nothing from here', assembler.title);
  const text = subject === 'plugin' ? t('Once this plugin is installed, {0}', clause) : clause;
  if (!first) {
    const isCounted = arriving.length > 0;
    return { status: isCounted ? 'loaded' : 'unseen', isFailure: false, text, isCounted };
  }
  return {
    status: first.status,
    isFailure: true,
    text,
    detail: t(
      '{0}: {1}',
      `\`${first.name}\``,
      sentences(first.reason ?? first.causes?.[0]?.reason, first.causes?.[0]?.advice),
    ),
    links: first.source && [linkTo(project, first.causes?.[0]?.at ?? first.source)],
    fault: first.causes?.[0]?.at,
  };
}

function countsOf(project: Project, parts: readonly Part[]): string {
  const kinds = parts.map(
    (part) => isEntry(part) && part.source && recordOf(project, part.source.path).kind,
  );
  const count = (kind: Kind): number => kinds.filter((each) => each === kind).length;
  const others = kinds.filter((kind) => !kind).length;
  return listOf(
    [
      others > 0 && t('{0} files', others),
      count('skill') > 0 && t('{0} skills', count('skill')),
      count('command') > 0 && t('{0} commands', count('command')),
      count('subagent') > 0 && t('{0} subagents', count('subagent')),
    ].filter((each) => typeof each === 'string'),
  );
}

function ofFile(state: PreviewState, own: readonly Part[]): Assessment {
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
  if (part && !isSent(part) && isCallable(part) && part.when?.on !== 'read') {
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
    return t('That is its description. Its text is its own prompt, once it is started.');
  if (part && isEntry(part))
    return t('That is its description. Its body is sent when it is called on.');
  return strippedFrom(state, state.setup.path).length > 0
    ? t('Some of its text, such as frontmatter or a comment, is taken out first.')
    : undefined;
}
