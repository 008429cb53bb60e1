// Commands: TOML files with a `prompt`, which the user starts and the model is not told about.
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import type { Part } from '../../model/assembly';
import type { Callee } from '../../model/conversation';
import { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import type { CatalogForm, Finder, Source } from '../../model/source';
import { parseToml } from '../../syntax/toml';
import type { SkillReading } from '../kit/entries';
import { filledCommand, unreadCommand } from '../kit/gemini-commands';
import { Layers } from '../kit/layers';
import { checked } from '../kit/settings';
import { STRING } from '../kit/shapes';
import { commandEntry, commandsChannel } from '../kit/subagents';
import { configOf, homeOf } from './config';
import { activated } from './skills';

function nameOf(path: string, root: string): string {
  const segments = paths
    .relativePosix(root, path)
    .replace(/\.toml$/, '')
    .split('/');
  return segments
    .map((each) => each.replace(/[^\w.-]/g, '_').replace(/^(.{47}).{4,}$/, '$1...'))
    .join(':');
}

/** Its parser keeps the carriage returns of a string that has several lines. */
function withOwnLineEnds(file: SourceFile, text?: MappedText): MappedText | undefined {
  return text?.replace(/(?<!\r)\n/g, ({ index }) => {
    const { end = 0 } = text.locate(index, index + 1) ?? {};
    return file.text.endsWith('\r\n', end) ? '\r\n' : '\n';
  });
}

function read(file: SourceFile, root: string): SkillReading {
  const { root: table, faults } = checked(parseToml(file.text), {
    prompt: STRING,
    description: STRING,
  });
  const fields = new Layers([{ label: '', file, root: table }]);
  const prompt = withOwnLineEnds(file, fields.text('prompt'));
  const name = MappedText.standingFor(nameOf(file.path, root), file.firstLine());
  if (!prompt || faults.length > 0) return { name, rejections: [unreadCommand(file, faults)] };
  return { name, description: fields.text('description'), body: () => prompt };
}

const FINDER: Finder = {
  find: (files, root) => walk(files, root, { takes: (name) => name.endsWith('.toml') }),
  listedName: (file, root) => (read(file, root).rejections ? undefined : nameOf(file.path, root)),
};

export function commandSources(session: Session): Source[] {
  const entryOf = (file: SourceFile, root: string): Part => commandEntry(file, read(file, root));
  const facts = { kind: 'command', finder: FINDER, read: entryOf } as const;
  const own = paths.join(session.cwd, '.gemini', 'commands');
  return [
    { ...facts, root: own, off: configOf(session).distrust },
    { ...facts, root: paths.child(homeOf(session), 'commands') },
  ];
}

export const COMMANDS: CatalogForm = {
  kinds: ['command'],
  clash: 'first-wins',
  layOut: (_, entries) => ({ channel: commandsChannel(entries) }),
};

export function onInvoke(session: Session, callee: Callee, typed: string): Part[] {
  if (callee.entry.kind === 'skill') return [activated(session, callee)];
  return [filledCommand(callee, typed)];
}
