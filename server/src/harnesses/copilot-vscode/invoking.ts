// Prompt files, and what is sent once one of them or a skill is called on.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { isSent, type Part } from '../../model/assembly';
import { bodyPart, type Callee } from '../../model/conversation';
import type { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import type { CatalogForm, Finder, Source } from '../../model/source';
import { markdownIn } from '../kit/discovery';
import { bodyFrom } from '../kit/entries';
import { commandEntry, commandsChannel } from '../kit/subagents';
import { configOf } from './config';
import { readingOf } from './entries';
import { textIn } from './header';
import { asRead, fromSkillTool } from './loading';
import { hasSkillTool } from './skills';

const ENDING = '.prompt.md';

const PROMPTS: Finder = {
  find: (files, root) => markdownIn(files, root).filter((path) => path.endsWith(ENDING)),
};

export function promptSources(session: Session): Source[] {
  return configOf(session)
    .roots('chat.promptFilesLocations')
    .map((place) => ({ kind: 'command', ...place, finder: PROMPTS, read: promptOf }));
}

export const PROMPT_LIST: CatalogForm = {
  kinds: ['command'],
  layOut: (_, entries) => ({ channel: commandsChannel(entries) }),
};

function fileNameOf({ path }: SourceFile): string {
  return paths.basename(path).slice(0, -ENDING.length);
}

function promptOf(file: SourceFile): Part {
  const name = (textIn(file, 'name').text || fileNameOf(file)).replace(/[^\p{L}\d_.:-]+/gu, '-');
  return commandEntry(file, { ...readingOf(file, name), body: () => typedBody(file) });
}

/** It starts three characters early, with what is left of the closing `---`. */
function typedBody(file: SourceFile): MappedText {
  const close = /^---\s/.test(file.text) ? /[\r\n]---\s*/.exec(file.text.slice(3)) : null;
  return bodyFrom(file, close ? close.index + close[0].length : 0);
}

/** The model loads a skill that it is told of. The user types the name of anything else. */
export function onInvoke(session: Session, callee: Callee, args: string): Part[] {
  if (!isSent(callee.entry)) return [asTyped(callee, args)];
  return hasSkillTool(session) ? fromSkillTool(callee) : [asRead(callee)];
}

/** No placeholder is filled in. The arguments follow the text. */
function asTyped(callee: Callee, args: string): Part {
  const { entry, file } = callee;
  const id = `prompt:${paths.basename(file.path)}`;
  const isRenamed = entry.kind === 'command' && entry.name !== fileNameOf(file);
  const request = isRenamed
    ? `/${entry.name} ${args}`.trim()
    : `Follow instructions in #${id}${args.trim() && ` with these arguments: ${args.trim()}`}`;
  return {
    ...bodyPart(callee, typedBody(file)),
    prefix: `<attachment id=${JSON.stringify(id)} filePath=${JSON.stringify(file.path)}>\nPrompt instructions file:\n`,
    suffix: `\n</attachment>\n${request}`,
  };
}
