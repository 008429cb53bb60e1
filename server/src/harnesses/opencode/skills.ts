import * as paths from '../../files/paths';
import { expandPath } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import { isSent, vendorPart, type Part } from '../../model/assembly';
import { bodyPart, type Callee } from '../../model/conversation';
import { MappedText } from '../../model/mapped-text';
import { switchedOff, type Switch } from '../../model/parts';
import { mayInclude, type Session } from '../../model/session';
import type { CatalogLayout, Finder, Found, Source } from '../../model/source';
import { itemsOf, valueAt, type DataNode } from '../../syntax/data';
import { cutBody, vendorText, withBodyCauses } from '../kit/bodies';
import { skillsBelow } from '../kit/discovery';
import { namedBy, escaped, skillEntry, skillsChannel } from '../kit/entries';
import type { Setting } from '../kit/layers';
import { compareNames } from '../kit/name-order';
import { configOf, valueOf } from './config';
import { denialOf, permissionsOf } from './permissions';
import { foldersOf, homeOf, NO_CLAUDE, NO_PROJECT, switchOn, usualHomeOf } from './places';
import { readSkill } from './skill-file';

const BUILT_IN = { name: 'customize-opencode', bytes: 516 };

/** No smaller file has lines enough to be cut. */
const SHORTEST_CUT = 2000;

const listedName = namedBy(readSkill);
const OWN: Finder = {
  find: (files, root) => skillsBelow(files, root, { skipsFolder: (name) => name.startsWith('.') }),
  listedName,
};
/** For `.agents` and `.claude`, the folders of other programs, where hidden folders count too. */
const BORROWED: Finder = { find: (files, root) => skillsBelow(files, root, {}), listedName };

/** Nearest first, for want of a rule: which of two skills keeps a name is a race. */
export function skillSources(session: Session): Source[] {
  const settings = JSON.stringify(
    permissionsOf(session).map(({ pattern, denies }) => [pattern, denies]),
  );
  const read = (file: SourceFile): Part => entryOf(session, file);
  const source = (root: string, finder: Finder, off?: Switch): Source => {
    return { kind: 'skill', root, finder, read, settings, off, isReadOnly: !!off };
  };
  const own = (folder: string, off?: Switch): Source[] =>
    ['skills', 'skill'].map((name) => source(paths.child(folder, name), OWN, off));
  const noBorrowed = switchOn(session, 'OPENCODE_DISABLE_EXTERNAL_SKILLS');
  const noClaude = noBorrowed ?? switchOn(session, NO_CLAUDE, `${NO_CLAUDE}_SKILLS`);
  const inFolder = (folder: string, noOwn?: Switch): Source[] => [
    ...own(paths.child(folder, '.opencode'), noOwn),
    source(paths.join(folder, '.agents', 'skills'), BORROWED, noBorrowed),
    source(paths.join(folder, '.claude', 'skills'), BORROWED, noClaude),
  ];
  return [
    ...foldersOf(session).flatMap((folder) => inFolder(folder, switchOn(session, NO_PROJECT))),
    ...configuredPaths(session).map((path) => source(path, OWN)),
    ...own(homeOf(session)),
    ...own(usualHomeOf(session)),
    ...inFolder(session.home),
  ].sort((a, b) => Number(a.isReadOnly) - Number(b.isReadOnly));
}

function configuredPaths(session: Session): string[] {
  const listIn = ({ node }: Setting): DataNode | undefined =>
    node.kind === 'list' ? node : valueAt(node, 'paths');
  const setting = configOf(session).all('skills').findLast(listIn);
  const from = setting?.layer.file?.path;
  return itemsOf(setting && listIn(setting))
    .flatMap((node) => valueOf(session, node) ?? [])
    .filter((entry) => !/^https?:\/\//i.test(entry))
    .map((entry) => expandPath(entry, session.cwd, session.home))
    .filter((path) => !from || mayInclude(session, from, path));
}

function entryOf(session: Session, file: SourceFile): Part {
  // Only the path is escaped.
  const location = escaped(new MappedText(file.path), /[&<>"']/g).text;
  const part = skillEntry(file, readSkill(file), {
    prefix: '  <skill>\n    ',
    suffix: `\n    <location>${location}</location>\n  </skill>`,
    line: (name, description) => [
      '<name>',
      name,
      '</name>\n    <description>',
      description,
      '</description>',
    ],
  });
  if (!isSent(part)) return part;
  const causesOf = (): Part['causes'] =>
    file.size > SHORTEST_CUT ? loaded(session, { entry: part, file }).causes : [];
  return switchedOff(withBodyCauses(part, causesOf), denialOf(session, part.name));
}

/** The result of the skill tool. Past a limit, it keeps its first whole lines. */
export function loaded(session: Session, callee: Callee): Part {
  const { entry, file } = callee;
  const config = configOf(session);
  const mostLines = config.number('tool_output', 'max_lines') ?? 2000;
  const mostBytes = config.number('tool_output', 'max_bytes') ?? 51_200;
  const prefix = `<skill_content name="${entry.name}">\n# Skill: ${entry.name}\n\n`;
  const suffix = `\n\nBase directory for this skill: ${paths.dirname(file.path)}\n${vendorText('list of its files')}\n</skill_content>`;
  const part = { ...bodyPart(callee), prefix, suffix };
  const lines = part.text.text.split('\n');
  const room = part.text.headWithin(mostBytes - Buffer.byteLength(prefix) + 1);
  const kept = lines.slice(
    0,
    Math.min(mostLines - 3, room.text.split('\n').length - Number(room !== part.text)),
  );
  if (kept.length === lines.length) return part;
  return cutBody(part, {
    from: kept.join('\n').length,
    suffix: `\n\n${vendorText('where the rest is stored')}`,
    reason: msg(
      'Only the first {0} lines and {1} bytes of a loaded skill are sent (`tool_output`).',
      mostLines,
      mostBytes,
    ),
  });
}

export function layOut(session: Session, entries: readonly Found[]): CatalogLayout {
  const { name, bytes } = BUILT_IN;
  const named = entries.map(({ part }) => ({ name: part.name, part }));
  const isReplaced = entries.some(({ part }) => isSent(part) && part.name === name);
  if (!isReplaced && !denialOf(session, name))
    named.push({ name, part: vendorPart('built-in skill', { bytes }) });
  const parts = named.sort((a, b) => compareNames(a.name, b.name)).map(({ part }) => part);
  return { channel: skillsChannel(parts, '<available_skills>\n', '\n</available_skills>') };
}
