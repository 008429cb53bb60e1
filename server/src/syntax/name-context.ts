// `/health` may be a skill, a route or a folder, and `$deploy` a variable. The words around it tell.
import type { SourceFile } from '../files/source-file';
import { markdownOf } from './markdown';
import type { NameMention } from './mentions';

const OTHER_THING =
  /\b(?:endpoints?|routes?|urls?|pages?|paths?|director(?:y|ies)|folders?|api|https?|curl|requests?|responds?|returns?|variables?|env|environment|shell)\b|路由|接口|目录|页面|变量/i;
/** A method, a shell command or the start of a link's target, just before the sign. */
const NOT_A_NAME =
  /(?:\b(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|cd|ls|cat|curl|echo) [`*"]*|\]\()$/;
const PLACE = /\b(?:in|into|at|to|from|on|under|open|visit|fetch) [`*]*$/i;
const CALLED = /(?:\b(?:run|invoke|type|skills?|slash command)|运行|技能) ?[`*]*$/i;
const USED = /(?:\b(?:use|using|load|(?:start|begin) with)|使用|调用) ?[`*]*$/i;
const NAMED = /^[`*]* ?(?:skill|slash command|command|subagent|技能)/i;
const REACH = 80;

/** The rest of its sentence, on each side of the sign and the name. */
function wordsAround(file: SourceFile, { start, end }: NameMention): [string, string] {
  const line = file.lineAt(start);
  const before = file.text.slice(Math.max(line.start, start - REACH), start - 1);
  const after = file.text.slice(end, Math.min(line.end, end + REACH));
  return [before.split(/\. |。/).at(-1) ?? '', after.split(/\. |。/)[0] ?? ''];
}

export function mayBeName(file: SourceFile, mention: NameMention): boolean {
  const [before] = wordsAround(file, mention);
  if (NOT_A_NAME.test(before)) return false;
  // In code, a call comes first. Anywhere else it is an argument.
  const code = markdownOf(file).codeAt(mention.start);
  if (!code) return true;
  return code.kind === 'span'
    ? /^`+ ?$/.test(file.text.slice(code.start, mention.start - 1))
    : /^[\s>]*$/.test(before);
}

export function isCertainlyName(file: SourceFile, mention: NameMention): boolean {
  if (!mayBeName(file, mention)) return false;
  const { name, start } = mention;
  if (name.includes(':')) return true;
  const code = markdownOf(file).codeAt(start);
  if (code && code.kind !== 'span') return false;
  const [before, after] = wordsAround(file, mention);
  if (NAMED.test(after) || (CALLED.test(before) && !OTHER_THING.test(after.slice(0, 12))))
    return true;
  if (OTHER_THING.test(`${before} ${after}`)) return false;
  return USED.test(before) || (name.includes('-') && !PLACE.test(before));
}
