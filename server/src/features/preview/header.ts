import type { Cause } from '../../model/cause';
import * as paths from '../../files/paths';
import { HARNESSES, PROMPT } from '../../harnesses';
import { sentences, t } from '../../i18n';
import type { ChannelView, Notice, PreviewHeader } from '../../protocol';
import { whyOf } from '../reach';
import { budgetView } from './budgets';
import { pickersOf } from './pickers';
import { linkTo, placeOf } from './places';
import { canShow, shows, type Subject } from './setup';

const MOST_NOTICES = 8;

export function headerOf(subject: Subject, channels: readonly ChannelView[]): PreviewHeader {
  const { project, assembler, assembly, setup } = subject;
  const pickers = pickersOf(subject);
  const isPrompt = assembler === PROMPT;
  const title = isPrompt ? paths.basename(setup.options.file ?? setup.path) : assembler.title;
  const provenance = assembler.verified
    ? t('{0} {1}, checked against its real requests', title, assembler.version)
    : t('{0} {1}: read from source, not verified', title, assembler.version);
  return {
    title,
    label: labelOf(subject, title),
    provenance: isPrompt ? undefined : provenance,
    isVerified: assembler.verified,
    pickers,
    notices: noticesOf(subject),
    assumptions: [...new Set(assembly.assumptions)],
    budgets: (assembly.budgets ?? []).map((budget) => budgetView(subject, budget)),
    inputs: (assembly.inputs ?? []).map(({ declaration, ...input }) => ({
      ...input,
      declaration: declaration && placeOf(project, declaration),
    })),
    channels,
  };
}

function labelOf({ project, assembler, session }: Subject, title: string): string {
  const picked = (assembler.choices?.(session) ?? []).map(({ selected }) => selected);
  const folder = session.cwd === project.root ? '' : project.display(session.cwd);
  return [title, ...picked, folder].filter(Boolean).join(' · ');
}

function noticesOf(subject: Subject): Notice[] {
  const { project, assembly } = subject;
  const { refusals = [], causes = [] } = assembly;
  const isRefusal = ({ at }: Cause): boolean =>
    refusals.some((refusal) => refusal.at?.path === at.path && refusal.at.start === at.start);
  const notices = [
    ...refusals.map(({ message, at }) => ({ severity: 'error' as const, message, at })),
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
    ...absenceOf(subject),
    ...notices
      .slice(0, MOST_NOTICES)
      .map(({ at, ...notice }) => ({ ...notice, link: at && linkTo(project, at) })),
    ...(hidden > 0
      ? [{ severity: 'info' as const, message: t('The Problems view has {0} more.', hidden) }]
      : []),
  ];
}

/** Says why the file that the panel was opened for is nowhere in it. */
function absenceOf(subject: Subject): Notice[] {
  const { project, assembler, setup } = subject;
  if (!project.files.isFile(setup.path) || shows(subject, setup.path)) return [];
  const kind = project.kindOf(setup.path);
  const isElsewhere = canShow(project.workspace, setup.path);
  const asked = HARNESSES.filter((harness) => harness === assembler);
  const reach =
    kind === 'other' || kind === 'config'
      ? undefined
      : whyOf(project, setup.path, setup.cwd, asked).harnesses.find(
          ({ harness }) => harness === assembler,
        );
  // A file's reach is judged under the config's options, and may be wrong for others.
  const known = Object.keys(setup.options).length === 0 ? reach : undefined;
  const isAbsent = known ? known.sentBytes === 0 : isElsewhere || reach?.sentBytes === 0;
  if (!isAbsent) return [];
  const absence = t('`{0}` is not in this prompt.', project.display(setup.path));
  return [{ severity: 'info', message: sentences(absence, known?.reason), canShow: isElsewhere }];
}
