// The whole skill list: its order, second names, and who keeps a description within the budget.
import type { Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { isSent, vendorPart, type Part } from '../../model/assembly';
import * as paths from '../../files/paths';
import { sentences, t } from '../../i18n';
import type { Session } from '../../model/harness';
import type { CatalogLayout, SkillRoot } from '../../model/source';
import { compareNames } from '../kit/name-order';
import { widthOf, type Allowance } from './budget';
import { printed } from './frontmatter';
import type { Settings } from './settings';
import { RESERVED_NAMES, shippedLines, type Line } from './shipped';

const HEADING = 'The following skills are available for use with the Skill tool:\n\n';
const ALIAS = /^[\p{L}\p{N}_.:-]{1,256}$/u;

interface Context {
  readonly session: Session;
  readonly settings: Settings;
  readonly roots: readonly SkillRoot[];
  /** The most characters of one description. */
  readonly limit: number;
  readonly allowance: Allowance;
  readonly isOff: boolean;
}

export function layOut(entries: readonly Part[], context: Context): CatalogLayout {
  const { session, settings, allowance, isOff } = context;
  const named = withAliases(session, withoutSameFiles(session, inOrder(entries, context)));
  const listed = named.filter(isSent);
  const taken = new Set(listed.map(({ name }) => name));
  const shipped = isOff ? [] : shippedLines(settings, context.limit, taken);
  const lines = [...listed.map(lineOf), ...shipped];
  const keeps = fit(lines, allowance.limit);
  const losers = new Set(listed.filter((_, index) => !keeps[index]));
  const sizes = lines.map(({ bare, extra }, index) => bare + extra + (index > 0 ? 1 : 0));
  const shippedSize = sum(sizes.slice(listed.length));
  const reason = t(
    'The skill list needs {0} characters and its budget is {1}.',
    sum(sizes),
    allowance.limit,
  );
  const parts = named.map((part) => (losers.has(part) ? { ...nameOnly(part), reason } : part));
  if (shipped.length > 0) parts.push(vendorPart('bundled skills', { bytes: shippedSize }));
  const pastUse = t('The least used skills lose their descriptions first; no past use is assumed.');
  return {
    channel: { id: 'skills', parts, open: HEADING, separator: '\n' },
    budget: {
      channel: 'skills',
      name: allowance.name,
      unit: 'characters',
      limit: allowance.limit,
      setAt: allowance.setAt,
      shares: [
        ...listed.map(({ name, source }, index) => {
          return { label: name, path: source?.path, size: sizes[index] ?? 0 };
        }),
        { label: t('Bundled skills'), size: shippedSize },
      ],
    },
    overflow: overflowOf([...losers], listed.length, sentences(reason, allowance.basis)),
    assumptions: losers.size > 0 ? [allowance.basis, pastUse] : [allowance.basis],
  };
}

/** The entry without its description. */
export function nameOnly(part: Part): Part {
  const at = headLength(part);
  return {
    ...part,
    status: 'truncated',
    text: part.text.slice(0, at),
    cut: { at, text: part.text.slice(at) },
    skill: part.skill && { ...part.skill, description: undefined },
  };
}

function headLength({ text, name }: Part): number {
  const colon = text.text.indexOf(': ', name.length);
  return colon < 0 ? text.length : colon;
}

function lineOf(part: Part): Line {
  const { text } = part.text;
  const head = headLength(part);
  return { bare: widthOf(text.slice(0, head)) + 2, extra: widthOf(text.slice(head)) };
}

/** Every name is listed. Each description in turn is kept if it fits in the room that is left. */
function fit(lines: readonly Line[], limit: number): boolean[] {
  const fixed = lines.map(({ bare, extra, isProtected }) => bare + 1 + (isProtected ? extra : 0));
  let room = limit + 1 - sum(fixed);
  return lines.map(({ extra, isProtected }) => {
    if (isProtected || extra === 0) return true;
    if (extra > room) return false;
    room -= extra;
    return true;
  });
}

function overflowOf(losers: readonly Part[], count: number, why: string): Cause | undefined {
  const at = losers[0]?.source;
  if (!at) return undefined;
  return {
    code: 'catalog-budget',
    at,
    severity: 'warning',
    effect: t('list {0} of {1} skills by name alone, without a description', losers.length, count),
    reason: sentences(why, t('Which ones lose depends on past use.')),
    advice: t('Shorten descriptions, or switch off skills that you do not need.'),
  };
}

/** Skills root by root, then all commands together, each by name in the order of a dictionary. */
function inOrder(entries: readonly Part[], { roots }: Context): Part[] {
  const skillRoots = roots.filter(({ isReadOnly }) => !isReadOnly).map(({ path }) => path);
  const ranked = entries.map((part) => {
    const rank = skillRoots.indexOf(paths.dirname(paths.dirname(part.source?.path ?? '')));
    return { part, rank: rank < 0 ? skillRoots.length : rank };
  });
  return ranked
    .sort((a, b) => a.rank - b.rank || compareNames(a.part.name, b.part.name))
    .map(({ part }) => part);
}

/** Two links to one file are one skill, whatever their names. */
function withoutSameFiles(session: Session, parts: readonly Part[]): Part[] {
  const firsts = new Map<string, Part>();
  return parts.map((part) => {
    if (!part.source || part.status === 'duplicate') return part;
    const identity = session.files.identity(part.source.path);
    const at = firsts.get(identity)?.source;
    if (!at) firsts.set(identity, part);
    if (!at || !isSent(part)) return part;
    const label = paths.display(at.path, session);
    const reason = t('It is the same file as {0}.', label);
    return { ...part, status: 'duplicate', reason, overriddenBy: { at, label } };
  });
}

/** A skill's `name` follows its folder's in brackets, unless something else is called that. */
function withAliases({ files }: Session, parts: readonly Part[]): Part[] {
  const taken = new Set([...RESERVED_NAMES, ...parts.map(({ name }) => name)]);
  return parts.map((part) => {
    const { source, name, text, cut } = part;
    const file = source && paths.basename(source.path) === 'SKILL.md' && files.tryRead(source.path);
    if (!file || !isSent(part)) return part;
    const alias = printed(file, 'name');
    if (taken.has(alias) || !ALIAS.test(alias)) return part;
    taken.add(alias);
    const head = [text.slice(0, name.length), ' (', MappedText.standingFor(alias, source), ')'];
    const longer = MappedText.join([...head, text.slice(name.length)]);
    const shift = longer.length - text.length;
    return { ...part, text: longer, cut: cut && { ...cut, at: cut.at + shift } };
  });
}

function sum(numbers: readonly number[]): number {
  return numbers.reduce((total, each) => total + each, 0);
}
