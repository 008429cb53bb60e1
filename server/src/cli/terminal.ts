// What every command shares: exit statuses, colour, and keeping users' text from acting on a terminal.
import { sum } from '../lists';
import type { Severity } from '../model/cause';
import { t, type Message } from '../i18n';

export const EXIT = { fine: 0, faults: 1, usage: 2 } as const;

/** Wrong usage or config: its message is all that the user needs. */
export class UsageError extends Error {}

const ACTIVE =
  // eslint-disable-next-line no-control-regex
  /[\0-\x1f\x7f-\x9f\u061c\u200e\u200f\u2028-\u202e\u2066-\u2069\u{e0000}-\u{e007f}]/gu;

/** What a CI runner would take for a command of its own: `::` at a line's start, `##[` anywhere. */
const RUNNER_COMMAND = /:(?=:)(?<=^\s{0,200}:)|#(?=#(?:vso)?\[)/g;

/** One line of inert text: control and direction characters become visible stand-ins. */
export function inert(text: string): string {
  return text
    .replace(RUNNER_COMMAND, (sign) => (sign === ':' ? '\u2236' : '\uff03'))
    .replace(ACTIVE, (character) => {
      if (character === '\t') return ' ';
      const code = character.charCodeAt(0);
      return code < 0x20 ? String.fromCharCode(0x2400 + code) : '\ufffd'.repeat(character.length);
    });
}

/** `inert`, but lines and tabs stay as they are. */
export function inertLines(text: string): string {
  return text.replace(/[^\r\n\t]+|\r(?!\n)/g, inert);
}

/** JSON escapes only the first 32 controls. The rest get escapes too, which read back the same. */
export function toJson(value: unknown): string {
  const escape = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
  const json = JSON.stringify(value, undefined, 2);
  return `${json.replace(/[\x7f-\x9f\u2028-\u202e\u2066-\u2069]|#(?=#(?:vso)?\[)/g, escape)}\n`;
}

const CODES = { bold: 1, dim: 2, red: 31, green: 32, yellow: 33, blue: 34, cyan: 36 } as const;
export type Style = keyof typeof CODES;

const { NO_COLOR, FORCE_COLOR, TERM } = process.env;

export function paint(style: Style, text: string): string {
  const wanted = FORCE_COLOR ? FORCE_COLOR !== '0' : process.stdout.isTTY && TERM !== 'dumb';
  return wanted && !NO_COLOR && text ? `\x1b[${CODES[style]}m${text}\x1b[0m` : text;
}

export const SEVERITY_STYLES = { error: 'red', warning: 'yellow', info: 'blue' } as const;

export function paintedSeverity(severity: Severity): string {
  const name = { error: t('error'), warning: t('warning'), info: t('info') }[severity];
  return paint(SEVERITY_STYLES[severity], name);
}

const WIDE =
  /[\u1100-\u115f\u2e80-\ua4cf\uac00-\ud7a3\uf900-\ufaff\ufe30-\ufe6f\uff00-\uff60\uffe0-\uffe6\u{20000}-\u{3fffd}\p{Emoji_Presentation}]/u;
const NOT_LATIN = /[\u0300-\u{10ffff}]/gu;
const ZERO_WIDTH = /[\p{Mn}\p{Me}\p{Cf}]/u;

/** Terminal cells. */
export function widthOf(text: string): number {
  const others = text.match(NOT_LATIN) ?? [];
  return text.length + sum(others.map((character) => cellsOf(character) - character.length));
}

function cellsOf(character: string): number {
  return ZERO_WIDTH.test(character) ? 0 : WIDE.test(character) ? 2 : 1;
}

/** The cells that a line may take: the terminal's, within what is easy to read. */
export function terminalWidth(): number {
  return Math.max(40, Math.min(process.stdout.columns || 100, 160));
}

/** Before a space, or before a Chinese character that no bracket or quote opens. */
const BREAK = /(?= )|(?<![ （“「])(?=[\u4e00-\u9fff（“「])/;

export function wrapped(text: string, width: number): string[] {
  const lines: string[] = [];
  for (const piece of text.split(BREAK)) {
    const longer = `${lines.at(-1)}${piece}`;
    if (lines.length === 0 || widthOf(longer) > width) lines.push(piece.trimStart());
    else lines[lines.length - 1] = longer;
  }
  return lines;
}

/** An indented paragraph. A terminal gets it wrapped; a pipe gets one line, for grep. */
export function paragraph(message: string | Message): string {
  const text = inert(String(message));
  const lines = process.stdout.isTTY ? wrapped(text, terminalWidth() - 2) : [text];
  return lines.map((line) => `  ${line}`).join('\n');
}

export function padded(text: string, width: number): string {
  return text + ' '.repeat(Math.max(0, width - widthOf(text)));
}

export function print(text: string): void {
  process.stdout.write(text);
}

export function warn(line: string): void {
  process.stderr.write(`${inert(line)}\n`);
}

export function widest(texts: readonly string[]): number {
  return texts.reduce((most, text) => Math.max(most, widthOf(text)), 0);
}
