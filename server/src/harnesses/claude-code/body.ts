// The body of a skill or command as Claude Code sends it: arguments, variables and commands filled in.
import * as paths from '../../files/paths';
import { perFile, type Range, type SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import type { Part } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import type { Callee } from '../../model/conversation';
import { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import { isExampleCommand } from '../../syntax/body-intent';
import { toPlain } from '../../syntax/data';
import {
  exampleCommands,
  literalArguments,
  matchedRanges,
  outputOf,
  vendorText,
  withBodyCauses,
} from '../kit/bodies';
import { bodyFrom } from '../kit/entries';
import { configOf } from './config';
import { blockOf, printed, valueOf } from './frontmatter';
import { denialOf } from './permissions';
import { standsForFolder } from './places';

const WORD = /(?:"(?:[^"\\]|\\[^])*"|'[^']*'|\\[^]|[^\s"'\\])+/g;
const FENCED_COMMAND = /```!\s*?\n?([^]*?)\n?```/g;
const INLINE_COMMAND = /(?<=^|\s)!`([^`]+)`/gm;
/** A backslash escapes a placeholder, unless it is escaped itself. */
const ESCAPE = String.raw`((?<!\\)\\)?`;
/** A numbered placeholder, unless it looks like a price: `US$1`, `$1.50`, `$1,000`. */
const NUMBERED = String.raw`(?<![A-Z]\$)(\d+)(?!\w|\.\d|,\d{3}(?!\d))`;
const NUMBERED_PLACEHOLDER = new RegExp(String.raw`\$${NUMBERED}`, 'g');
/** The one use of awk whose fields are spared. */
const AWK_PRINT =
  /\b[gmn]?awk +(?:-F *(?:'[^'\n]*'|"[^"\n]*"|\S+) +)?'\{ *print(?:[ ,]*\$\d+)+ *\}'/g;

export function writtenBody(file: SourceFile): MappedText {
  return bodyFrom(file, blockOf(file)?.bodyStart ?? 0);
}

const namesOf = perFile((file) =>
  [toPlain(valueOf(file, 'arguments'))]
    .flat()
    .flatMap((item) => (typeof item === 'string' ? item.split(/\s+/) : []))
    .filter((name) => /^\D[\w-]*$/.test(name)),
);

/** Split as a shell would, but at white space alone where a quote is left open. */
function wordsOf(args: string): string[] {
  if (args.replace(WORD, '').trim() !== '') return args.trim().split(/\s+/);
  return (args.match(WORD) ?? []).map((word) =>
    word.replace(
      /"((?:[^"\\]|\\[^])*)"|'([^']*)'|\\([^])/g,
      (_, double?: string, single?: string, sign?: string) =>
        double?.replace(/\\(["\\$`])/g, '$1') ?? single ?? sign ?? '',
    ),
  );
}

/** Arguments cannot start a command. */
function defused(text: string): string {
  return text
    .replace(/`!/g, '` !')
    .replace(/!`/g, '! `')
    .replace(/(^|\s)!/gm, '$1\\!');
}

function sparedIn(text: string): (offset: number) => boolean {
  const spared = matchedRanges(text, AWK_PRINT);
  return (offset) => spared.some(({ start, end }) => start <= offset && offset < end);
}

function withArguments(file: SourceFile, args: string): MappedText {
  const [words, names] = [wordsOf(args), namesOf(file)];
  const named = names.map((name) => `|${name.replace(/\W/g, '\\$&')}(?![[\\w])`).join('');
  const pattern = new RegExp(
    String.raw`${ESCAPE}\$(ARGUMENTS\[(\d+)\]|ARGUMENTS|${NUMBERED}${named})|(?<!\\)\\(?=\$\d)`,
    'g',
  );
  let isUsed = false;
  const body = writtenBody(file);
  const isSpared = sparedIn(body.text);
  const text = body.replace(pattern, (match) => {
    const [whole, escape, name, inBrackets, bare] = match;
    if (isSpared(match.index)) return whole;
    if (escape || name === undefined) return whole.slice(1);
    const index = inBrackets ?? bare;
    const value = index
      ? words[Number(index)]
      : name === 'ARGUMENTS'
        ? args
        : (words[names.indexOf(name)] ?? '');
    isUsed ||= value !== undefined;
    return value === undefined ? whole : defused(value);
  });
  return isUsed || !args ? text : MappedText.join([text, `\n\nARGUMENTS: ${defused(args)}`]);
}

/** A command does not count inside a code span, unless a backtick or `!` stands right before that. */
function inlineCommands(text: string): Range[] {
  if (!text.includes('!`')) return [];
  const masked = text.replace(/`[^`\n]+`/g, (span, index: number) =>
    /[!`]/.test(text.charAt(index - 1)) ? span : `\`${' '.repeat(span.length - 2)}\``,
  );
  return [...masked.matchAll(INLINE_COMMAND)].flatMap(({ 0: whole, 1: command, index }) =>
    command?.trim() ? { start: index, end: index + whole.length } : [],
  );
}

function withVariables(session: Session, { entry, file }: Callee, text: MappedText): MappedText {
  const variables: Record<string, string | undefined> = {
    SKILL_DIR: standsForFolder(file.path) ? paths.dirname(file.path) : undefined,
    PLUGIN_ROOT: entry.mount?.plugin?.folder,
    PROJECT_DIR: session.cwd,
    SESSION_ID: vendorText('session id'),
    EFFORT: vendorText('effort'),
  };
  return text.replace(/\$\{CLAUDE_([A-Z_]+)\}/g, ([whole, name = '']) => variables[name] ?? whole);
}

export function placeholdersOf(_: Session, { kind, source, mount }: Part): string[] {
  return [
    ...(kind === 'subagent' ? [] : ['$ARGUMENTS', '!`']),
    ...(standsForFolder(source?.path ?? '') ? ['${CLAUDE_SKILL_DIR}'] : []),
    ...(mount?.plugin ? ['${CLAUDE_PLUGIN_ROOT}'] : []),
  ];
}

function runsCommands(session: Session): boolean {
  return !configOf(session).boolean('disableSkillShellExecution');
}

export function filledBody(session: Session, callee: Callee, args: string): MappedText {
  const filled = withVariables(session, callee, withArguments(callee.file, args));
  const run = (command: string): string =>
    runsCommands(session) ? outputOf(command) : '[shell command execution disabled by policy]';
  const starts = new Set(inlineCommands(filled.text).map(({ start }) => start));
  return filled
    .replace(/!`(?=([^`]+)`)\1`/g, (match) =>
      starts.has(match.index) ? run(match[1] ?? '') : match[0],
    )
    .replace(FENCED_COMMAND, ([whole, command = '']) => (command.trim() ? run(command) : whole));
}

/** The commands that keep a body from loading, with their marks, in the order of Claude Code's checks. */
export function deniedCommands(
  session: Session,
  callee: Callee,
  args: string,
): { written: string; cause: Cause }[] {
  const { file } = callee;
  if (!/!`|```!/.test(file.text) || !runsCommands(session)) return [];
  if (printed(file, 'shell') === 'powershell') return [];
  const fill = (text: MappedText): MappedText => withVariables(session, callee, text);
  const body = fill(withArguments(file, args));
  const tools = fill(new MappedText(printed(file, 'allowed-tools'))).text;
  const fenced = matchedRanges(body.text, FENCED_COMMAND);
  return [...fenced, ...inlineCommands(body.text)].flatMap(({ start, end }) => {
    const written = body.text.slice(start, end);
    const denial = denialOf(session, written.replace(/^(?:```!|!`)|`+$/g, '').trim(), tools);
    if (!denial) return [];
    const at = body.locate(start, end) ?? file.firstLine();
    const effect = msg('send an error in place of this text');
    return { written, cause: { code: 'command-not-allowed', at, effect, ...denial } };
  });
}

/**
 * An entry with the commands that stop it. The project's settings count only at its root, so a
 * start further down is no fault of the file. A command that is only an example has its own cause.
 */
export function withDeniedCommands(session: Session, file: SourceFile, entry: Part): Part {
  if (session.cwd !== session.root && !paths.isWithin(session.cwd, file.path)) return entry;
  return withBodyCauses(entry, () =>
    deniedCommands(session, { entry, file }, '')
      .filter(({ written, cause }) => written.startsWith('`') || !isExampleCommand(file, cause.at))
      .map(({ cause }) => cause),
  );
}

export function bodyCauses(file: SourceFile, isCommand: boolean): Cause[] {
  const start = blockOf(file)?.bodyStart ?? 0;
  const text = file.text.slice(start);
  const inFile = (range: Range): Range => ({ start: start + range.start, end: start + range.end });
  const isSpared = sparedIn(text);
  const placeholders = matchedRanges(text, NUMBERED_PLACEHOLDER)
    .filter((at) => !isSpared(at.start))
    .filter((at) => text[at.start - 1] !== '\\' || text[at.start - 2] === '\\')
    .map(inFile);
  const takesArguments =
    placeholders.length > 0 &&
    (isCommand ||
      printed(file, 'argument-hint') !== '' ||
      namesOf(file).length > 0 ||
      text.includes('$ARGUMENTS'));
  return [
    ...literalArguments(file, placeholders, { takesArguments, escape: '\\' }),
    ...exampleCommands(file, inlineCommands(text).map(inFile)),
  ];
}
