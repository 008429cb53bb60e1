// The TOML commands of Gemini CLI and its forks.
import { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import type { Part } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import { bodyPart, type Callee } from '../../model/conversation';
import type { DataFault } from '../../syntax/data';
import { contentsOf, outputOf } from './bodies';
import { skipsCommand } from './subagents';

const ARGS = /\{\{args\}\}/g;

/** Its braces must balance. Two levels are enough for `{{args}}` and for awk. */
const INJECTION = /([!@])\{((?:[^{}]|\{(?:[^{}]|\{[^{}]*\})*\})*)\}|\{\{args\}\}/g;

/** A command of Gemini CLI or a fork, with `{{args}}`, `!{command}` and `@{file}` filled in. */
export function filledCommand(callee: Callee, typed: string): Part {
  const { text: prompt, ...part } = bodyPart(callee);
  const args = typed.trim().replace(/\s+/g, ' ');
  const text = prompt.replace(INJECTION, ([, sign, inner = '']) => {
    if (sign === undefined) return args;
    return sign === '!' ? outputOf(inner.replace(ARGS, () => args)) : contentsOf(inner.trim());
  });
  const isAppended = args && !prompt.text.includes('{{args}}');
  return {
    ...part,
    text,
    suffix: isAppended ? `\n\n/${callee.entry.name} ${typed.trim()}` : undefined,
  };
}

/** For a command whose file has this fault, or else no `prompt`. */
export function unreadCommand(file: SourceFile, [fault]: readonly DataFault[]): Cause {
  const reason = fault?.message ?? msg('It has no `{0}`.', 'prompt');
  return { code: 'command', at: file.at(fault ?? file.firstLine()), ...skipsCommand(), reason };
}
