import * as paths from '../../files/paths';
import { sentences, t } from '../../i18n';
import type { Cause } from '../../model/cause';
import { KINDS } from '../../model/kinds';
import { isVerified, provenanceOf } from '../../model/release';
import type { ChannelView, Notice, PreviewHeader } from '../../protocol';
import { whyOf } from '../reach';
import { budgetView } from './budgets';
import { pickersOf } from './pickers';
import { linkTo, placeOf } from './places';
import { canShow, shows, type PreviewState } from './setup';

const MOST_NOTICES = 8;

export function headerOf(state: PreviewState, channels: readonly ChannelView[]): PreviewHeader {
  const { project, harness, session, assembly, setup } = state;
  const pickers = pickersOf(state);
  const title = harness?.title ?? paths.basename(setup.options.file ?? setup.path);
  return {
    title,
    label: labelOf(state, title),
    provenance: harness && provenanceOf(title, session.release),
    releaseNote: session.release.note,
    isVerified: isVerified(session.release),
    pickers,
    asInstalled: harness && project.ownInstalls.length > 0 ? !!setup.asInstalled : undefined,
    notices: noticesOf(state),
    assumptions: [...new Set(assembly.assumptions)].filter((each) => each !== session.release.note),
    budgets: (assembly.budgets ?? []).map((budget) => budgetView(state, budget)),
    inputs: (assembly.inputs ?? []).map(({ declaration, ...input }) => ({
      ...input,
      declaration: declaration && placeOf(project, declaration),
    })),
    channels,
  };
}

function labelOf({ project, assembler, session, assembly }: PreviewState, title: string): string {
  const system = assembly.channels.find(({ id }) => id === 'system');
  const subagent = system?.parts.find(({ kind }) => kind === 'body')?.name;
  const picked = (assembler.choices?.(session) ?? []).map(({ selected }) => selected);
  const folder = session.cwd === project.root ? '' : project.display(session.cwd);
  return [title, session.options.release, ...picked, folder, subagent].filter(Boolean).join(' · ');
}

function noticesOf(state: PreviewState): Notice[] {
  const { project, assembly } = state;
  const { refusals = [], causes = [] } = assembly;
  const isRefusal = ({ at }: Cause): boolean =>
    refusals.some((refusal) => refusal.at?.path === at.path && refusal.at.start === at.start);
  const notices = [
    ...refusals.map(({ message, at }) => ({
      severity: 'error' as const,
      message: String(message),
      at,
    })),
    ...causes
      .filter((cause) => cause.severity !== 'info' && !isRefusal(cause))
      .map(({ severity, reason, advice, at }) => ({
        severity,
        message: sentences(reason, advice),
        at,
      })),
  ];
  const hidden = notices.length - MOST_NOTICES;
  return [
    ...absenceOf(state),
    ...notices
      .slice(0, MOST_NOTICES)
      .map(({ at, ...notice }) => ({ ...notice, link: at && linkTo(project, at) })),
    ...(hidden > 0
      ? [{ severity: 'info' as const, message: t('The Problems view has {0} more.', hidden) }]
      : []),
  ];
}

/** Says why the file that the panel was opened for is nowhere in it. */
function absenceOf(state: PreviewState): Notice[] {
  const { project, harness, setup } = state;
  if (!project.files.isFile(setup.path) || shows(state, setup.path)) return [];
  const isElsewhere = canShow(project.workspace, setup.path);
  const asked = harness ? [harness] : [];
  const { kind, owner, harnesses } = whyOf(project, setup.path, setup.cwd, asked);
  const reach =
    !kind || KINDS[kind].form === 'settings' ? undefined : harness ? harnesses[0] : owner;
  // A file's reach is judged under the config's options, and may be wrong for others.
  const known =
    Object.keys(setup.options).length === 0 && (setup.asInstalled || !reach?.asInstalled)
      ? reach
      : undefined;
  const isAbsent = known ? known.sentBytes === 0 : isElsewhere || reach?.sentBytes === 0;
  if (!isAbsent) return [];
  const absence = t('`{0}` is not in this prompt.', project.display(setup.path));
  return [{ severity: 'info', message: sentences(absence, known?.reason), canShow: isElsewhere }];
}
