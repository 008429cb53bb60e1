// Where skills are looked for, and each one's entry.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import type { Part } from '../../model/assembly';
import { warning, type Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Finder, Source } from '../../model/source';
import { skillsBelow } from '../kit/discovery';
import { skillEntry, type SkillReading } from '../kit/entries';
import { onOneLine } from '../kit/white-space';
import { configOf, homeOf } from './config';
import { readSkill } from './skill-file';
import { pluginNameOf, switchedOffBy } from './skill-switches';

const LIMIT = { size: 1_024, ellipsis: '...', inCodePoints: true };

/** Skills of one name are all listed, so none takes the name from another. */
export const FINDER: Finder = {
  find(files, root) {
    const found = skillsBelow(files, root, {
      depth: 6,
      skipsFolder: (name) => name.startsWith('.'),
    });
    // Codex goes level by level, so of two ways to one skill it takes the shorter.
    const depthOf = (path: string): number => path.split(paths.separatorOf(path)).length;
    return found.sort((a, b) => depthOf(a) - depthOf(b));
  },
};

/** In the order in which Codex scans and numbers them. It rewrites `bundled` at each start. */
export function rootsOf(session: Session): Source[] {
  const { files } = session;
  const { folders, notes } = configOf(session);
  const settings = notes.configFiles.join('\n');
  const read = (file: SourceFile): Part => entryOf(session, file);
  const source = (scope: string, folder: string, name: string): Source => {
    // Codex names a linked root by where it leads.
    const path = paths.join(folder, name);
    const isLinked = files.isLink(path) || files.isLink(paths.dirname(path));
    const root = isLinked && files.isFolder(path) ? files.realPath(path) : path;
    return { kind: 'skill', root, finder: FINDER, read, scope, settings };
  };
  const home = homeOf(session);
  const own = folders.filter((folder) => paths.child(folder, '.codex') !== home);
  return [
    ...own.toReversed().map((folder) => source('project', folder, '.codex/skills')),
    source('user', home, 'skills'),
    source('user', session.home, '.agents/skills'),
    source('bundled', home, 'skills/.system'),
    ...folders.map((folder) => source('project', folder, '.agents/skills')),
  ];
}

export function skillSources(session: Session): Source[] {
  return rootsOf(session).filter(({ scope }) => scope !== 'bundled');
}

export function line(name: MappedText, description: MappedText): (MappedText | string)[] {
  return ['- ', name, description.length > 0 ? ': ' : ':', description];
}

export function entryOf(session: Session, file: SourceFile, inPlugin?: string): Part {
  const { files } = session;
  const entry = (reading: SkillReading): Part => skillEntry(file, reading, { line, limit: LIMIT });
  if (files.isLink(file.path))
    return { ...entry({}), status: 'unseen', causes: [linkedFile(session, file)] };
  const { name: given, description, rejections } = readSkill(file);
  if (rejections) return entry({ rejections });

  const folder = files.realPath(paths.dirname(file.path));
  const own = given?.length ? given : onOneLine(new MappedText(paths.basename(folder)));
  const plugin = inPlugin ?? pluginNameOf(files, folder);
  const name = plugin === undefined ? own : MappedText.join([plugin, ':', own]);
  const bare = { name, body: (): MappedText => MappedText.withBom(file) };
  const by = switchedOffBy(session, file.path, name.text);
  const off = by && { reason: msg('{0} keeps it out of the catalog.', by.label), decidedBy: by };
  if (off) return switchedOff(entry(bare), off);
  if (configOf(session).describesSkills) return entry({ ...bare, description });
  const reason = msg(
    'It is listed as `{0}`, with its path and without its description.',
    name.text,
  );
  return { ...entry(bare), reason };
}

function linkedFile(session: Session, file: SourceFile): Cause {
  const reason = msg(
    '{0} is a link to {1}, and only linked folders are followed.',
    paths.display(file.path, session),
    paths.display(session.files.realPath(file.path), session),
  );
  const advice = msg("Link the skill's folder instead.");
  return warning('location', file.firstLine(), msg('skip this skill'), reason, { advice });
}
