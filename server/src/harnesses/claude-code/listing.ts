// The whole skill list: its order, second names, and who keeps a description within the budget.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { msg, t, together, withRemark } from '../../i18n';
import { groupBy, sum } from '../../lists';
import { isSent, vendorPart, type Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import { switchAt, type Switch } from '../../model/parts';
import type { Session } from '../../model/session';
import type { CatalogLayout, Found } from '../../model/source';
import { stringOf } from '../../syntax/data';
import { budgetOf, inTurn, namesOnlyCause, shareOf } from '../kit/budgets';
import { widthOf } from '../kit/code-points';
import { onceEach } from '../kit/discovery';
import { skillsChannel } from '../kit/entries';
import { compareNames } from '../kit/name-order';
import { allowanceOf } from './budget';
import { BARE_MODES, configOf, type Config } from './config';
import { printed } from './frontmatter';
import { RESERVED_NAMES, shippedLines, type Line } from './shipped';

export const HEADING = 'The following skills are available for use with the Skill tool:\n\n';
const ALIAS = /^[\p{L}\p{N}_.:-]{1,256}$/u;

/** Why no skill is listed. */
export function listingOff(config: Config): Switch | undefined {
  const denial = config.items('permissions', 'deny').find(({ node }) => stringOf(node) === 'Skill');
  const reason = msg('`permissions.deny` removes the Skill tool.');
  return config.switchedOn(...BARE_MODES) ?? switchAt(denial?.link, reason);
}

export function layOut(session: Session, entries: readonly Found[]): CatalogLayout {
  const config = configOf(session);
  const { basis, ...allowance } = allowanceOf(session);
  const named = withAliases(onceEach(session, inOrder(entries)));
  const listed = named.filter(isSent);
  const taken = new Set(listed.map(({ name }) => name));
  const shipped = listingOff(config) ? [] : shippedLines(config, taken);
  const lines = [...listed.map(lineOf), ...shipped];
  const keeps = fit(lines, allowance.limit);
  const losers = new Set(listed.filter((_, index) => !keeps[index]));
  const sizes = lines.map(({ bare, extra }, index) => bare + extra + (index > 0 ? 1 : 0));
  const shippedSize = sum(sizes.slice(listed.length));
  const reason = msg(
    'The skill list needs {0} characters and its budget is {1}.',
    sum(sizes),
    allowance.limit,
  );
  const parts = named.map((part) => (losers.has(part) ? { ...nameOnly(part), reason } : part));
  if (shipped.length > 0) parts.push(vendorPart('bundled skills', { bytes: shippedSize }));
  const pastUse = t('The least used skills lose their descriptions first; no past use is assumed.');
  const why = withRemark(reason, together([basis, msg('Which ones lose depends on past use.')]));
  const shares = [
    ...listed.map((part, index) => shareOf(part, sizes[index] ?? 0)),
    { label: t('Bundled skills'), size: shippedSize },
  ];
  return {
    channel: skillsChannel(parts, HEADING),
    budget: budgetOf('skills', allowance, shares),
    overflow: namesOnlyCause([...losers], listed.length, why),
    assumptions: losers.size > 0 ? [String(basis), pastUse] : [String(basis)],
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
  const costs = lines.map(({ extra, isProtected }) => (isProtected ? 0 : extra));
  return inTurn(costs, limit + 1 - sum(fixed));
}

/**
 * Skills root by root, then all commands together, each by name in the order of a dictionary. Then
 * the commands of plugins, and last their skills.
 */
function inOrder(entries: readonly Found[]): Found[] {
  const rank = ({ source: { kind, mount } }: Found): number =>
    mount?.plugin ? (kind === 'command' ? 2 : 3) : Number(kind === 'command');
  return groupBy(
    entries.toSorted((a, b) => rank(a) - rank(b)),
    (each) => rank(each) === 1 || each.source,
  ).flatMap((group) => group.sort((a, b) => compareNames(a.part.name, b.part.name)));
}

/** A skill's `name` follows its folder's in brackets, unless something else is called that. */
function withAliases(entries: readonly Found[]): Part[] {
  const named = entries.filter(({ part }) => part.status !== 'duplicate');
  const taken = new Set([...RESERVED_NAMES, ...named.map(({ part }) => part.name)]);
  return entries.map(({ file, part }) =>
    file && isSent(part) ? withAlias(part, file, taken) : part,
  );
}

export function withAlias(part: Part, file: SourceFile, taken = new Set([part.name])): Part {
  const { source, name, text, cut, skill } = part;
  const plugin = part.mount?.plugin?.name;
  if (!source || (!plugin && paths.basename(file.path) !== 'SKILL.md')) return part;
  const own = printed(file, 'name');
  const alias = plugin ? `${plugin}:${own}` : own;
  if (taken.has(alias) || !ALIAS.test(own) || (plugin && own.includes(':'))) return part;
  taken.add(alias);
  const head = [text.slice(0, name.length), ' (', MappedText.standingFor(alias, source), ')'];
  const longer = MappedText.join([...head, text.slice(name.length)]);
  const shift = longer.length - text.length;
  return {
    ...part,
    text: longer,
    cut: cut && { ...cut, at: cut.at + shift },
    skill: skill && { ...skill, alias },
  };
}
