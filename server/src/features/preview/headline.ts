// The one sentence on what the panel was opened for, and the doubts about it.
import { isCallable, recordOf, type Project } from '../../engine';
import { listOf, sentences, t } from '../../i18n';
import { distinctBy } from '../../lists';
import { isEntry, isSent, partsOf, type Part, type Refusal } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import type { Kind } from '../../model/kinds';
import { isAsInstalled } from '../../model/mount';
import { caveatOf } from '../../model/release';
import type { Headline } from '../../protocol';
import { ofFile, sentByProgram, type Assessment } from './file-headline';
import { ownIn, subjectOf } from './own-parts';
import { linkTo } from './places';
import { isLoss } from './reach';
import type { PreviewState } from './setup';

export function assess(state: PreviewState): Assessment {
  const [refusal] = state.first.refusals ?? [];
  if (refusal) return refused(state, refusal);
  const own = partsOf(state.first).filter(ownIn(state));
  const subject = subjectOf(state);
  const error = state.first.causes?.find(
    ({ severity, at }) => severity === 'error' && at.path === state.setup.path,
  );
  if (error && (subject !== 'file' || own.length === 0)) return withError(state, error);
  if (subject === 'prompt') return sentByProgram(state);
  if (subject !== 'file') return ofSeveral(state, own, subject);
  const assessment = ofFile(state, own);
  return own.some(isAsInstalled)
    ? { ...assessment, text: t('Once installed, {0}', assessment.text) }
    : assessment;
}

export function doubtsOf(state: PreviewState): Pick<Headline, 'doubts' | 'isGuess'> {
  const { project, harness, session, setup } = state;
  if (!harness) return { doubts: [] };
  const { title } = harness;
  const evidence = project.uses.find((use) => use.harness === harness)?.evidence;
  const caveat = caveatOf(session.release, recordOf(project, setup.path).kind);
  const doubts = [
    evidence === 'assumed' &&
      t('{0} is a guess: nothing in this project says that it is used.', title),
    evidence === 'home' && t('{0} is a guess: it is set up on this machine.', title),
    caveat && t('What {0} does is {1}.', title, caveat),
  ].filter((doubt) => typeof doubt === 'string');
  return { doubts, isGuess: evidence === 'assumed' || evidence === 'home' };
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

/** For a manifest, a config or a prompt file, whose error belongs to no part. */
function withError({ project, setup }: PreviewState, { reason, advice, at }: Cause): Assessment {
  return {
    status: 'dropped',
    isFailure: true,
    text: t('`{0}` has an error that keeps text from the model', project.display(setup.path)),
    detail: sentences(reason, advice),
    links: [{ ...linkTo(project, at), label: t('Go to the cause') }],
    fault: at,
  };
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
