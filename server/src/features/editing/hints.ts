// Sizes in bytes and tokens, against the budget that applies.
import { baseAssemblyOf, isRendering, recordOf, settingsFor } from '../../engine';
import { relativePosix } from '../../files/paths';
import type { Range } from '../../files/source-file';
import { sentences, t } from '../../i18n';
import { channelText, isSent, sizeOfShares, type Budget, type Part } from '../../model/assembly';
import type { ProjectLimits } from '../../model/finding';
import type { PromptSource } from '../../prompt/sources';
import { OWN_LIMIT, ownBudgetOf } from '../../rules/shared/own-budget';
import { frontmatterOf } from '../../syntax/frontmatter';
import { skillDocument } from '../../syntax/skill';
import { countTokens, TOKEN_ENCODING } from '../shared/tokens';
import { promptRunsOf, promptSourceOf, touches, type Subject } from './subject';

export interface Hint {
  readonly offset: number;
  readonly label: string;
  /** Plain text. */
  readonly tooltip: string;
}

/** Counting the tokens of a longer text would hold up the diagnostics. */
const LONGEST_COUNTED = 256 * 1024;

export function hintsOf(subject: Subject, range: Range): Hint[] {
  const { project, file } = subject;
  const form = recordOf(project, file.path).form;
  const source = form === 'template' ? promptSourceOf(subject) : undefined;
  const hints = [
    ...(form === 'listed' ? skillHints(subject) : []),
    ...(form === 'whole' ? instructionHints(subject) : []),
    ...(source ? [...promptHint(subject, source), ...sectionHints(subject, range)] : []),
  ];
  return hints.filter(({ offset }) => touches(range, offset));
}

function limitsOf({ project, file }: Subject): ProjectLimits {
  return settingsFor(project.config, relativePosix(project.root, file.path)).limits;
}

function sizeOf(text: string): string {
  const bytes = Buffer.byteLength(text);
  return text.length > LONGEST_COUNTED
    ? t('{0} bytes', bytes)
    : t('{0} bytes · ~{1} tokens', bytes, countTokens(text));
}

function hintAt(offset: number, labels: (string | undefined)[], about: string): Hint {
  const tooltip = sentences(about, t('Tokens are estimated with {0}.', TOKEN_ENCODING));
  return { offset, label: labels.filter(Boolean).join(' · '), tooltip };
}

function percentOf({ shares, limit }: Pick<Budget, 'shares' | 'limit'>): number {
  const used = sizeOfShares(shares);
  // Rounded up, so that a text which is over by one byte never shows as 100%.
  return Math.ceil((used * 100) / Math.max(limit, 1));
}

function skillHints({ project, file }: Subject): Hint[] {
  const hints: Hint[] = [];
  const description = skillDocument(file).field('description');
  const { kind, fates } = recordOf(project, file.path);
  const isSkill = kind === 'skill';
  const isListed = fates.some(({ part }) => part.kind !== 'command');
  if ((isSkill || isListed) && description?.value.kind === 'scalar' && description.value.typed) {
    const text = description.value.typed.replace(/\s+/g, ' ').trim();
    const { description: limit } = limitsOf({ project, file });
    const length = isSkill ? t('{0}/{1} chars', text.length, limit) : undefined;
    const about = t('The description is sent with every request.');
    hints.push(hintAt(file.lineAt(description.value.end).end, [length, sizeOf(text)], about));
  }
  const { close, bodyStart } = frontmatterOf(file) ?? {};
  if (close) {
    const label = t('body: {0}', sizeOf(file.text.slice(bodyStart).trim()));
    hints.push(hintAt(close.end, [label], t('The body is sent once it is called on.')));
  }
  return hints;
}

/** The file's size, and how full the fullest budget is that it has a share in. */
function instructionHints({ project, file }: Subject): Hint[] {
  const fates = recordOf(project, file.path).fates.filter(({ part }) => part.kind === 'file');
  const loads = fates.flatMap(({ harness, part, assembly }) =>
    (assembly?.budgets ?? [])
      .filter(({ shares }) => shares.some(({ path }) => path === part.source?.path))
      .map((budget) => ({ owner: harness.title, ...budget })),
  );
  const own = limitsOf({ project, file }).instructions;
  const team = fates.flatMap(({ assembly }) =>
    own !== undefined && assembly
      ? { owner: OWN_LIMIT, ...ownBudgetOf(assembly, project.root, own) }
      : [],
  );
  const [fullest] = [...loads, ...team].sort((a, b) => percentOf(b) - percentOf(a));
  // VS Code cuts a hint after 43 characters, so the limit is in the tooltip.
  const share = fullest && `${fullest.owner} ${percentOf(fullest)}%`;
  const about = sentences(
    t('The whole file. A percentage counts all that shares the budget.'),
    fullest && t('The limit is {0}.', limitOf(fullest)),
  );
  return [hintAt(file.firstLine().end, [sizeOf(file.text), share], about)];
}

function limitOf({ unit, limit }: Budget): string {
  if (unit === 'bytes') return t('{0} bytes', limit);
  return unit === 'tokens' ? t('{0} tokens', limit) : t('{0} characters', limit);
}

/** The whole system prompt in its largest scope, for a file that is rendered itself. */
function promptHint({ project, file }: Subject, { header }: PromptSource): Hint[] {
  const [largest] = promptRunsOf(project, file.path)
    .filter(({ session }) => session.options.file === file.path)
    .flatMap(({ harness, session }) => {
      const { channels, budgets } = baseAssemblyOf(harness, session);
      const system = channels.find(({ id }) => id === 'system');
      const text = system && channelText(system);
      return text ? { text, budget: budgets?.[0], scope: session.options.scope } : [];
    })
    .sort((a, b) => b.text.bytes - a.text.bytes);
  const anchor = header.settings.budget ?? header.frontmatter?.open;
  if (!largest || !anchor) return [];
  const { text, budget, scope } = largest;
  const size = sizeOf(text.text);
  const labels = budget ? [size, `${percentOf(budget)}%`] : [t('system prompt: {0}', size)];
  const about = scope
    ? t('The system prompt at its largest, in scope {0}.', scope)
    : t('The system prompt at its largest.');
  return [hintAt(file.lineAt(anchor.end).end, labels, about)];
}

function sectionHints({ project, file }: Subject, range: Range): Hint[] {
  const parts = new Map<number, Part>();
  for (const { part } of recordOf(project, file.path).fates.filter(isRendering)) {
    if (part.kind !== 'section' || !part.source) continue;
    // Its marker is probably still being typed, and a hint would stand in the cursor's way.
    if (part.text.length === 0) continue;
    const known = parts.get(part.source.end);
    if (!known || (isSent(part) && !isSent(known))) parts.set(part.source.end, part);
  }
  const about = t('This section, with its variables filled in.');
  return [...parts]
    .filter(([offset]) => touches(range, offset))
    .map(([offset, { text }]) => hintAt(offset, [sizeOf(text.text)], about));
}
