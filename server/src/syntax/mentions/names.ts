// `/health` may be a skill, a route or a folder, and `$deploy` a variable. The words around it tell.
import type { SourceFile } from '../../files/source-file';
import { markdownOf } from '../markdown';
import { skillDocument } from '../skill';
import { Certainty, Mention } from './mention';

const NAME =
  /[/$](?<=(?:^|[\s`(*（，：]).)([a-z][a-z\d-]{1,63}(?::[a-z][a-z\d-]{0,63}){0,2})(?=$|[\s`),;*，。）]|[.:](?:\s|$))/gm;
const ADDRESS =
  /\b(?:endpoints?|routes?|urls?|pages?|paths?|director(?:y|ies)|folders?|api)\b|路由|接口|目录|页面/i;
const WEB_OR_SHELL =
  /\b(?:https?|curl|requests?|responds?|returns?|variables?|env|environment|shell)\b|变量/i;
/** A method, a shell command or the start of a link's target, just before the sign. */
const NOT_A_NAME =
  /(?:\b(?:GET|HEAD|POST|PUT|PATCH|DELETE|OPTIONS|cd|ls|cat|curl|echo) [`*"]*|\]\()$/;
const PLACE = /\b(?:in|into|at|to|from|on|under|open|visit|fetch) [`*]*$/i;
const CALLED = /(?:\b(?:run|invoke|type)|运行|(?<!(?:接口|路由|API).*)调用) ?[`*]*$/i;
const INTRODUCED = /(?:\b(?:skills?|slash command)|技能) ?[`*]*$/i;
const USED = /(?:\b(?:use|using|load|(?:start|begin) with)|使用) ?[`*]*$/i;
const NAMED = /^[`*]* ?(?:skill|slash command|subagent|技能)/i;
const COMMAND = /^[`*]* ?command/i;
const REACH = 80;

class Name extends Mention {
  override get wording(): Certainty {
    const [before, after] = this.sentence();
    if (NOT_A_NAME.test(before)) return Certainty.none;
    if (this.target.includes(':') || NAMED.test(after)) return Certainty.certain;
    const next = after.slice(0, 12);
    const isOtherThing = ADDRESS.test(next) || WEB_OR_SHELL.test(next);
    if (CALLED.test(before) && !isOtherThing) return Certainty.certain;
    if (COMMAND.test(after) || (INTRODUCED.test(before) && !isOtherThing)) return Certainty.likely;
    const words = `${before} ${after}`;
    if (ADDRESS.test(words)) return Certainty.doubtful;
    const hasHyphen = this.target.includes('-');
    const hasCue = USED.test(before) || (hasHyphen && !PLACE.test(before));
    if (hasCue && !WEB_OR_SHELL.test(words)) return Certainty.likely;
    const mayBeVariable = this.file.text[this.start - 1] === '$' && !hasHyphen;
    return mayBeVariable ? Certainty.doubtful : Certainty.possible;
  }

  /** In code, a call comes first, and anywhere else it is an argument. A plugin's prefix leaves no doubt. */
  override get certainty(): Certainty {
    const { file, start, target } = this;
    const code = target.includes(':') ? undefined : markdownOf(file).codeAt(start);
    if (!code) return this.wording;
    if (code.kind === 'span')
      return /^`+ ?$/.test(file.text.slice(code.start, start - 1)) ? this.wording : Certainty.none;
    return /^[\s>]*$/.test(this.sentence()[0]) ? this.atMost(Certainty.doubtful) : Certainty.none;
  }

  /** The rest of it, on each side of the sign and the name. */
  private sentence(): [string, string] {
    const { file, start, end } = this;
    const line = file.lineAt(start);
    const before = file.text.slice(Math.max(line.start, start - REACH), start - 1);
    const after = file.text.slice(end, Math.min(line.end, end + REACH));
    return [before.split(/\. |。/).at(-1) ?? '', after.split(/\. |。/)[0] ?? ''];
  }
}

/** Skills, commands and subagents after `/` or `$`. The range leaves out the sign. */
export function namesIn(file: SourceFile): Mention[] {
  return [...file.text.matchAll(NAME)].map(
    ({ 1: name = '', index }) => new Name(file, name, index + 1),
  );
}

/** The names under a subagent's `skills`. */
export function preloadedSkillsIn(file: SourceFile): Mention[] {
  const { start = 0, end = 0 } = skillDocument(file).field('skills')?.value ?? {};
  return [...file.text.slice(start, end).matchAll(/#.*|[\p{L}\p{N}][\p{L}\p{N}_.:/-]*/gu)]
    .filter(([word]) => !word.startsWith('#'))
    .map(({ 0: name, index }) => new Mention(file, name, start + index));
}
