// Commands, which the user starts and the model is not told about.
import type { Range, SourceFile } from '../../files/source-file';
import type { Part } from '../../model/assembly';
import { bodyPart, type Callee } from '../../model/conversation';
import { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import type { CatalogForm, Source } from '../../model/source';
import {
  exampleCommands,
  literalArguments,
  matchedRanges,
  outputOf,
  withBodyCauses,
} from '../kit/bodies';
import { BOOLEAN, STRING, type Shapes } from '../kit/shapes';
import { commandEntry, commandsChannel } from '../kit/subagents';
import { definitionSources, finderOf, readDefinition, refusalsOf } from './definitions';
import { loaded } from './skills';

const COMMAND_SHAPES: Shapes = {
  description: STRING,
  agent: STRING,
  model: STRING,
  subtask: BOOLEAN,
};

const WORD = /\[Image\s+\d+\]|"[^"]*"|'[^']*'|[^\s"']+/gi;
const POSITION = /\$(\d+)/g;
const COMMAND = /!`([^`]+)`/g;

const read = readDefinition.bind(undefined, 'command', COMMAND_SHAPES);
const FINDER = finderOf(read);

function entryOf(file: SourceFile, root: string): Part {
  const entry = commandEntry(file, read(file, root));
  const rangesOf = (pattern: RegExp): Range[] => {
    const body = entry.skill?.body() ?? MappedText.EMPTY;
    return matchedRanges(body.text, pattern).flatMap((at) => body.locate(at.start, at.end) ?? []);
  };
  return withBodyCauses(entry, () => [
    ...literalArguments(file, rangesOf(POSITION), { takesArguments: true }),
    ...exampleCommands(file, rangesOf(COMMAND)),
  ]);
}

export function commandSources(session: Session): Source[] {
  return definitionSources(session, 'command', { kind: 'command', finder: FINDER, read: entryOf });
}

export const COMMANDS: CatalogForm = {
  kinds: ['command'],
  clash: 'first-wins',
  layOut: (_, entries) => ({ channel: commandsChannel(entries), refusals: refusalsOf(entries) }),
};

/** Positions count from 1, and the highest takes all the words that are left. */
export function onInvoke(session: Session, callee: Callee, args: string): Part[] {
  if (callee.entry.kind === 'skill') return [loaded(session, callee)];
  const { text: template, ...part } = bodyPart(callee);
  const words = (args.match(WORD) ?? []).map((word) => word.replace(/^["']|["']$/g, ''));
  const positions = [...template.text.matchAll(POSITION)].map((match) => Number(match[1]));
  const last = positions.reduce((most, each) => Math.max(most, each), 0);
  const isAppended = positions.length === 0 && !template.text.includes('$ARGUMENTS') && args.trim();
  const filled = template
    .replace(POSITION, ([, digits]) => {
      const index = Number(digits) - 1;
      if (index >= words.length) return '';
      return index + 1 === last ? words.slice(index).join(' ') : String(words[index]);
    })
    .replace(/\$ARGUMENTS/g, args);
  const text = MappedText.join(isAppended ? [filled, '\n\n', args] : [filled]);
  return [{ ...part, text: text.replace(COMMAND, ([, command = '']) => outputOf(command)).trim() }];
}
