// The catalog as a whole: its order, the short names of its roots, and what the budget takes.
import * as paths from '../../files/paths';
import { joined, msg, t } from '../../i18n';
import { indexBy, sum } from '../../lists';
import { framingPart, isSent, vendorPart, type Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import type { CatalogLayout, Found, Source } from '../../model/source';
import { budgetOf, shareOf } from '../kit/budgets';
import { compareCodePoints } from '../kit/code-points';
import { onceEach } from '../kit/discovery';
import { skillsChannel } from '../kit/entries';
import { roomOf, shareOut, tableCost, tokensOf, type Line, type Room } from './catalog-budget';
import { overflowOf } from './catalog-overflow';
import { configOf, pluginCacheOf, type Config } from './config';
import { line, rootsOf } from './skills';

/** The skills that Codex ships, with the bytes of each description. They share the budget. */
const BUNDLED = { imagegen: 570, 'openai-docs': 624, 'skill-creator': 106, 'skill-installer': 225 };

export function layOut(session: Session, entries: readonly Found[]): CatalogLayout {
  const config = configOf(session);
  const roots = rootsOf(session);
  const all = inOrder(session, [...bundled(config, roots), ...onceEach(session, entries)]);
  const sent = all.filter(({ part }) => isSent(part)).map(({ source }) => source);
  const byRoot = indexBy(sent, ({ installedRoot }) => installedRoot);
  // A plugin's folder that holds one skill shares the alias of its marketplace.
  const placeOf = ({ installedRoot, root }: Source): string =>
    installedRoot && byRoot.get(installedRoot)?.length === 1
      ? (paths.descent(pluginCacheOf(session), installedRoot)[1] ?? installedRoot)
      : (installedRoot ?? root);
  const used = new Set(sent.map(placeOf));
  // What is installed is numbered after its own skills.
  const mounted = [...new Set(sent.filter(({ mount }) => mount))].sort((a, b) =>
    paths.compareCodeUnits(a.installedRoot ?? '', b.installedRoot ?? ''),
  );
  const shipped = roots.findIndex(({ scope }) => scope === 'bundled') + 1;
  const numbered = [...roots.slice(0, shipped), ...mounted, ...roots.slice(shipped)];
  const aliased = [...new Set(numbered.map(placeOf))].filter((root) => used.has(root));
  const wanted = all.map(({ part, path, source }) => {
    if (!isSent(part)) return { part };
    const place = placeOf(source);
    const { root, installedRoot } = source;
    const told = installedRoot ? paths.join(installedRoot, paths.relative(root, path)) : path;
    const suffix = ` (file: r${aliased.indexOf(place)}/${paths.relativePosix(place, told)})`;
    const description = part.skill?.description?.text ?? '';
    const bareBytes = Buffer.byteLength(`- ${part.name}:${suffix}`);
    return { part: { ...part, suffix }, line: { bareBytes, description } };
  });
  const lines = wanted.flatMap(({ line }) => line ?? []);
  const room = roomOf(session, config);
  const table = rootTable(session, aliased);
  const tableTokens = tableCost(table);
  const shares = shareOut(lines, room.limit - tableTokens).values();
  const fitted = wanted.map(({ part, line }) =>
    line ? fit(part, line, shares.next().value, room) : part,
  );
  const own = fitted.filter(({ source }) => source);
  const vendor = fitted.filter((part) => !part.source && isSent(part));
  const losers = fitted.filter((part, index) => part.source && part !== wanted[index]?.part);
  const budget = budgetOf('skills', room, [
    ...(tableTokens > 0 ? [{ label: 'skill roots', size: tableTokens }] : []),
    ...wanted.flatMap(({ part, line }) => (line ? shareOf(part, tokensOf(line)) : [])),
  ]);
  const namesOnly = t(
    'Codex lists names and paths only, unless `features.omit_skill_descriptions` is `false`.',
  );
  const parts = [...(fitted.some(isSent) ? preface(table, vendor) : []), ...own];
  return {
    channel: skillsChannel(parts, '<skills_instructions>\n## Skills\n', '\n</skills_instructions>'),
    budget,
    overflow: overflowOf(losers, budget, room),
    assumptions: [String(room.basis), ...(config.describesSkills ? [] : [namesOnly])],
  };
}

/** Stand-ins of the right size, which are fitted like any other entry and then merged. */
function bundled(config: Config, roots: readonly Source[]): Found[] {
  const source = roots.find(({ scope }) => scope === 'bundled');
  const switches = [
    config.boolean('skills', 'bundled', 'enabled'),
    config.boolean('skills', 'include_instructions'),
  ];
  if (!source || switches.includes(false)) return [];
  return Object.entries(BUNDLED).map(([name, bytes]) => {
    const description = new MappedText(config.describesSkills ? '.'.repeat(bytes) : '');
    const text = MappedText.join(line(new MappedText(name), description));
    const skill = { description, body: (): MappedText => MappedText.EMPTY };
    const part: Part = { kind: 'skill', name, status: 'loaded', text, skill };
    return { part, source, path: paths.join(source.root, name, 'SKILL.md') };
  });
}

function inOrder({ files }: Session, all: Found[]): Found[] {
  const rank = ({ source }: Found): number =>
    ['bundled', 'project', 'user'].indexOf(source.scope ?? '');
  return all.sort(
    (a, b) =>
      rank(a) - rank(b) ||
      compareCodePoints(a.part.name, b.part.name) ||
      compareCodePoints(files.realPath(a.path), files.realPath(b.path)),
  );
}

function fit(part: Part, { description }: Line, units: number | undefined, room: Room): Part {
  if (units === description.length) return part;
  if (units === undefined) {
    const reason = joined(msg('The catalog has no room left for it.'), room.basis);
    return { ...part, status: 'omitted', reason };
  }
  const start = part.text.length - description.length;
  const text = part.text.slice(0, units > 0 ? start + units : start - 1);
  const lost = [part.text.slice(start + units, part.cut?.at), part.cut?.text ?? ''];
  const reason = msg(
    'Its description is cut to {0} of {1} characters, to fit the catalog.',
    units,
    description.length,
  );
  return {
    ...part,
    status: 'truncated',
    text,
    reason: joined(reason, room.basis),
    cut: { at: text.length, text: MappedText.join(lost) },
    skill: part.skill && { ...part.skill, description: part.skill.description?.slice(0, units) },
  };
}

function rootTable({ files }: Session, roots: readonly string[]): string {
  const rows = roots.map((path, index) => `- \`r${index}\` = \`${files.realPath(path)}\``);
  return ['### Skill roots', ...rows].join('\n');
}

function preface(table: string, vendor: readonly Part[]): Part[] {
  const bytes = sum(vendor.map(({ text, suffix = '' }) => text.bytes + suffix.length + 1)) - 1;
  return [
    vendorPart('skills preface'),
    framingPart('skill roots', `${table}\n### Available skills`),
    ...(vendor.length > 0 ? [vendorPart('bundled skills', { bytes, exact: true })] : []),
  ];
}
