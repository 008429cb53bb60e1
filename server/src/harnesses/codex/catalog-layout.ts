// The catalog as a whole: its order, the short names of its roots, and what the budget takes.
import { MappedText } from '../../model/mapped-text';
import { framingPart, isSent, vendorPart, type Budget, type Part } from '../../model/assembly';
import { scalarOf } from '../../syntax/data';
import * as paths from '../../files/paths';
import { sentences, t } from '../../i18n';
import type { Session } from '../../model/harness';
import type { CatalogLayout } from '../../model/source';
import { compareCodePoints } from '../kit/code-points';
import { roomOf, shareOut, tableCost, tokensOf, type Line, type Room } from './catalog-budget';
import { overflowOf } from './catalog-overflow';
import type { Config } from './config';
import { SCOPES, type ScopedRoot } from './skill-roots';

/** The skills that Codex ships, with the bytes of each description. They share the budget. */
const BUNDLED = { imagegen: 570, 'openai-docs': 624, 'skill-creator': 106, 'skill-installer': 225 };

interface Setup {
  readonly session: Session;
  readonly config: Config;
  readonly roots: readonly ScopedRoot[];
  readonly describes: boolean;
}

interface Placed {
  readonly part: Part;
  readonly path: string;
  readonly root: ScopedRoot;
}

export function entryText(name: MappedText, description = MappedText.EMPTY): MappedText {
  return MappedText.join(['- ', name, description.length > 0 ? ': ' : ':', description]);
}

export function layOut(setup: Setup, entries: readonly Part[]): CatalogLayout {
  const { session, config, describes } = setup;
  const all = inOrder(session, [...bundled(setup), ...placed(setup, entries)]);
  const used = new Set(all.filter(({ part }) => isSent(part)).map(({ root }) => root));
  const aliased = setup.roots.filter((root) => used.has(root));
  const wanted = all.map(({ part, path, root }) => {
    if (!isSent(part)) return { part, root };
    const suffix = ` (file: r${aliased.indexOf(root)}/${paths.relativePosix(root.path, path)})`;
    const description = part.skill?.description?.text ?? '';
    const bareBytes = Buffer.byteLength(`- ${part.name}:${suffix}`);
    return { part: { ...part, suffix }, root, line: { bareBytes, description } };
  });
  const lines = wanted.flatMap(({ line }) => line ?? []);
  const room = roomOf(session, config);
  const table = rootTable(session, aliased);
  const tableTokens = tableCost(table);
  const shares = shareOut(lines, room.tokens - tableTokens).values();
  const fitted = wanted.map(({ part, line }) =>
    line ? fit(part, line, shares.next().value, room) : part,
  );
  const isOwn = (_: unknown, index: number): boolean => wanted[index]?.root.scope !== 'bundled';
  const own = fitted.filter(isOwn);
  const vendor = fitted.filter((part, index) => !isOwn(part, index) && isSent(part));
  const losers = fitted.filter((part, index) => isOwn(part, index) && part !== wanted[index]?.part);
  const budget: Budget = {
    channel: 'skills',
    name: 'skills.max_context_tokens',
    unit: 'tokens',
    limit: room.tokens,
    setAt: room.setting?.at,
    shares: [
      ...(tableTokens > 0 ? [{ label: 'skill roots', size: tableTokens }] : []),
      ...wanted.flatMap(({ part, line }) =>
        line ? { label: part.name, path: part.source?.path, size: tokensOf(line) } : [],
      ),
    ],
  };
  const namesOnly = t(
    'Codex lists names and paths only, unless `features.omit_skill_descriptions` is `false`.',
  );
  return {
    channel: {
      id: 'skills',
      open: '<skills_instructions>\n## Skills\n',
      parts: [...(fitted.some(isSent) ? preface(table, vendor) : []), ...own],
      separator: '\n',
      close: '\n</skills_instructions>',
    },
    budget,
    overflow: overflowOf(losers, budget, room),
    assumptions: [room.basis, ...(describes ? [] : [namesOnly])],
  };
}

/** Stand-ins of the right size, which are laid out like any other entry and then merged. */
function bundled({ config, roots, describes }: Setup): Placed[] {
  const root = roots.find(({ scope }) => scope === 'bundled');
  const switches = [
    config.get('skills', 'bundled', 'enabled'),
    config.get('skills', 'include_instructions'),
  ];
  if (!root || switches.some((setting) => scalarOf(setting?.node) === false)) return [];
  return Object.entries(BUNDLED).map(([name, bytes]) => {
    const description = new MappedText(describes ? '.'.repeat(bytes) : '');
    const text = entryText(new MappedText(name), description);
    const skill = { description, body: (): MappedText => MappedText.EMPTY };
    const part: Part = { kind: 'skill', name, status: 'loaded', text, skill };
    return { part, root, path: paths.join(root.path, name, 'SKILL.md') };
  });
}

/** Each entry with its root. A skill that links lead to is listed where it was met first. */
function placed({ session, roots }: Setup, entries: readonly Part[]): Placed[] {
  const seen = new Map<string, Part>();
  return entries.flatMap((part) => {
    const path = part.source?.path ?? '';
    const root = roots.find((each) => paths.isWithin(each.path, path));
    if (!root) return [];
    const identity = session.files.identity(path);
    const original = isSent(part) ? seen.get(identity)?.source : undefined;
    if (!original) {
      if (isSent(part)) seen.set(identity, part);
      return { part, path, root };
    }
    const overriddenBy = { at: original, label: paths.display(original.path, session) };
    const reason = t('It is the same file as {0}.', overriddenBy.label);
    return { part: { ...part, status: 'duplicate', reason, overriddenBy, causes: [] }, path, root };
  });
}

function inOrder({ files }: Session, all: Placed[]): Placed[] {
  return all.sort(
    (a, b) =>
      SCOPES.indexOf(a.root.scope) - SCOPES.indexOf(b.root.scope) ||
      compareCodePoints(a.part.name, b.part.name) ||
      compareCodePoints(files.realPath(a.path), files.realPath(b.path)),
  );
}

function fit(part: Part, { description }: Line, units: number | undefined, room: Room): Part {
  if (units === description.length) return part;
  if (units === undefined) {
    const reason = sentences(t('The catalog has no room left for it.'), room.basis);
    return { ...part, status: 'omitted', reason };
  }
  const start = part.text.length - description.length;
  const text = part.text.slice(0, units > 0 ? start + units : start - 1);
  const lost = [part.text.slice(start + units, part.cut?.at), part.cut?.text ?? ''];
  const reason = t(
    'Its description is cut to {0} of {1} characters, to fit the catalog.',
    units,
    description.length,
  );
  return {
    ...part,
    status: 'truncated',
    text,
    reason: sentences(reason, room.basis),
    cut: { at: text.length, text: MappedText.join(lost) },
    skill: part.skill && { ...part.skill, description: part.skill.description?.slice(0, units) },
  };
}

function rootTable({ files }: Session, roots: readonly ScopedRoot[]): string {
  const rows = roots.map(({ path }, index) => `- \`r${index}\` = \`${files.realPath(path)}\``);
  return ['### Skill roots', ...rows].join('\n');
}

function preface(table: string, vendor: readonly Part[]): Part[] {
  const bytes = vendor.reduce(
    (sum, { text, suffix = '' }) => sum + text.bytes + suffix.length + 1,
    -1,
  );
  return [
    vendorPart('skills preface'),
    framingPart('skill roots', `${table}\n### Available skills`),
    ...(vendor.length > 0 ? [vendorPart('bundled skills', { bytes, exact: true })] : []),
  ];
}
