import { recordOf } from '../../engine';
import * as paths from '../../files/paths';
import type { Location } from '../../files/source-file';
import { sentences, t } from '../../i18n';
import { isSpawned, type Part } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import { provenanceOf } from '../../model/release';
import type { ChannelView, Notice, Picker, PreviewHeader } from '../../protocol';
import { budgetViews } from './budgets';
import { doubtsOf, assess } from './headline';
import { optionLabel } from './labels';
import { ownIn, subjectOf } from './own-parts';
import { pickersOf } from './pickers';
import { linkTo, placeOf } from './places';
import type { PreviewState } from './setup';

const MOST_NOTICES = 8;

export function headerOf(
  state: PreviewState,
  channels: readonly ChannelView[],
  parts: readonly [key: string, part: Part][],
): PreviewHeader {
  const { project, harness, session, assembly, setup } = state;
  const pickers = pickersOf(state);
  const title = harness?.title ?? paths.basename(setup.options.file ?? setup.path);
  const { part, fault, links = [], ...assessment } = assess(state);
  const key = parts.find(([, each]) => each === part)?.[0];
  const isOwn = ownIn(state);
  const own = parts.filter(([, each]) => isOwn(each));
  // A subagent that has started is not told of itself, which is no news to its author.
  const isCalled = own.some(([, { kind }]) => kind === 'body');
  const basis = [
    harness && provenanceOf(title, session.release),
    session.release.note,
    ...(assembly.assumptions ?? []),
  ];
  return {
    title,
    label: labelOf(state, title),
    headline: {
      ...assessment,
      key,
      links,
      fault: fault && placeOf(project, fault),
      ...doubtsOf(state),
    },
    own: own.flatMap(([key, each]) => (isCalled && isSpawned(each) ? [] : key)),
    isEntry: subjectOf(state) === 'file' && recordOf(project, setup.path).form === 'listed',
    summary: summaryOf(state, pickers),
    pickers,
    asInstalled: harness && project.ownInstalls.length > 0 ? !!setup.asInstalled : undefined,
    notices: noticesOf(state, fault),
    basis: [...new Set(basis.flatMap((each) => each ?? []))],
    budgets: budgetViews(state),
    inputs: (assembly.inputs ?? []).map(({ declaration, ...input }) => ({
      ...input,
      declaration: declaration && placeOf(project, declaration),
    })),
    channels,
  };
}

function summaryOf(state: PreviewState, pickers: readonly Picker[]): string {
  const { project, harness, assembler, session, setup } = state;
  const options = (assembler.choices?.(session) ?? []).flatMap(({ option, selected }) =>
    selected ? t('{0} {1}', optionLabel(option).toLowerCase(), selected) : [],
  );
  if (!harness) return options.join(' · ') || t('no scope');
  const steps = pickers.find(({ id }) => id === 'step');
  return [
    ...options,
    session.cwd === project.root ? t('project root') : t('in {0}', project.display(session.cwd)),
    steps?.selected ? steps.choices[steps.selected]?.label : t('first request'),
    setup.asInstalled && t('as installed'),
    t('release {0}', session.release.version),
  ]
    .filter(Boolean)
    .join(' · ');
}

function labelOf({ project, assembler, session, assembly }: PreviewState, title: string): string {
  const system = assembly.channels.find(({ id }) => id === 'system');
  const subagent = system?.parts.find(({ kind }) => kind === 'body')?.name;
  const picked = (assembler.choices?.(session) ?? []).map(({ selected }) => selected);
  const folder = session.cwd === project.root ? '' : project.display(session.cwd);
  return [title, session.options.release, ...picked, folder, subagent].filter(Boolean).join(' · ');
}

/** `told` is the place of the fault that the headline gives. */
function noticesOf(state: PreviewState, told: Location | undefined): Notice[] {
  const { project, assembly } = state;
  const { refusals = [], causes = [] } = assembly;
  const isRefusal = ({ at }: Cause): boolean =>
    refusals.some((refusal) => refusal.at?.path === at.path && refusal.at.start === at.start);
  const notices = [
    // The headline gives the first reason for which no request is sent.
    ...refusals.slice(state.first.refusals?.length ? 1 : 0).map(({ message, at }) => ({
      severity: 'error' as const,
      message: String(message),
      at,
    })),
    ...causes
      .filter((cause) => cause.severity !== 'info' && !isRefusal(cause) && cause.at !== told)
      .map(({ severity, reason, advice, at }) => ({
        severity,
        message: sentences(reason, advice),
        at,
      })),
  ];
  const hidden = notices.length - MOST_NOTICES;
  return [
    ...notices
      .slice(0, MOST_NOTICES)
      .map(({ at, ...notice }) => ({ ...notice, link: at && linkTo(project, at) })),
    ...(hidden > 0
      ? [{ severity: 'info' as const, message: t('The Problems view has {0} more.', hidden) }]
      : []),
  ];
}
