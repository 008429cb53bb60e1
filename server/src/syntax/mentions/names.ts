// `/health` may be a skill, a route or a folder, and `$deploy` a variable. The words around it tell.
import type { SourceFile } from '../../files/source-file';
import { distinctBy } from '../../lists';
import { itemsOf, valueAt } from '../data';
import { bodyStartOf, markdownOf } from '../markdown';
import { skillDocument } from '../skill';
import { listedIn } from './lists';
import { Certainty, Mention } from './mention';

const WORD = String.raw`[a-z][a-z\d-]{1,63}(?::[a-z][a-z\d-]{0,63}){0,2}`;
const SIGNED = new RegExp(
  String.raw`[/$](?<=(?:^|[\s\`(*（，：]).)(${WORD})(?=$|[\s\`),;*，。）]|[.:](?:\s|$))`,
  'gm',
);
/** "the `x` skill" and "skill `x`". Each looks for its noun first, as few words are one. */
const BEFORE_NOUN = new RegExp(
  String.raw`(skill|(?:sub-?)?agent|slash command|技能|子?代理|子?智能体)(?<=(?:^|[\s(（\u4e00-\u9fff])([\`*"]{0,3})(${WORD})[\`*"]{0,3}(?: |(?![a-z]))\1)(?![\w/-]|\.\w)`,
  'dgm',
);
const AFTER_NOUN = new RegExp(
  String.raw`(\b[Ss]kill|\b(?:[Ss]ub-?)?[Aa]gent|技能|子?代理|子?智能体):? ?(\*{0,2}\`)(${WORD})\``,
  'dg',
);
/** The argument by which a tool is told which subagent to start, or which skill to load. */
const CALL =
  /(?:\b(subagent_type|agent_type|agent_name)[`"']? ?[:=：]? ?|\bSkill\((?:\{? ?"?(?:skill|command)"? ?[:=] ?)?)[`"']?\/?([A-Za-z][\w-]{1,63}(?::[a-z][\w-]{0,63}){0,2})(?=[\s`"',)}，。）]|\.\s|\.?$)/dgm;
/** A rule of permission, or an item of `tools`, that names the subagents which may be started. */
const AGENT_RULE = /\b(?:Agent|Task)\(([a-z][a-z\d:-]*(?:, ?[a-z][a-z\d:-]*)*)\)/dg;
const AT_AGENT = new RegExp(String.raw`@(?<!\S.)(agent-)?(${WORD})(?![\w/@-]|\.\w)`, 'dg');
const ALONE = new RegExp(String.raw`\`(agent: )?(${WORD})\`|^[ \t-]*(agent): (${WORD})\s*$`, 'dgm');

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
const NAMED = /^[`*]* ?(?:skill|slash command(?!s)|subagent|技能)/i;
const COMMAND = /^[`*]* ?command/i;
const REACH = 80;

/**
 * How a text names it. A `call` or a `field` goes to the harness letter for letter, and what is
 * `described` is for the model to look up.
 */
type Form = 'signed' | 'described' | 'call' | 'field' | 'preloaded';

export class Name extends Mention {
  constructor(
    file: SourceFile,
    target: string,
    start: number,
    readonly form: Form,
    /** A command counts as a skill. Absent where it may be either. */
    readonly kind?: 'skill' | 'subagent',
    private readonly most: Certainty = Certainty.certain,
  ) {
    super(file, target, start);
  }

  override get wording(): Certainty {
    return this.most;
  }

  /** A call is one in a fence too. An example may use a real name by chance. */
  override get certainty(): Certainty {
    const { form, place } = this;
    if (form === 'field' || form === 'preloaded') return this.wording;
    const isShown = (form === 'described' && place === 'fence') || this.words.isExample;
    return isShown ? this.atMost(Certainty.possible) : this.wording;
  }
}

class SignedName extends Name {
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
    if (target.includes(':')) return this.wording;
    const code = markdownOf(file).codeAt(start);
    if (!code) return super.certainty;
    if (code.kind === 'span')
      return /^`+ ?$/.test(file.text.slice(code.start, start - 1))
        ? super.certainty
        : Certainty.none;
    return /^[\s>]*$/.test(this.sentence()[0]) ? this.atMost(Certainty.doubtful) : Certainty.none;
  }

  /** The rest of it, on each side of the sign and the name. */
  private sentence(): [string, string] {
    const { file, start, end } = this;
    const line = file.lineAt(start);
    const before = file.text.slice(Math.max(line.start, start - REACH), start - 1);
    const after = file.text.slice(end, Math.min(line.end, end + REACH));
    return [before.split(/(?<!e\.g)\. |。/).at(-1) ?? '', after.split(/\. |。/)[0] ?? ''];
  }
}

/** Skills, commands and subagents, in the order of the text. A range leaves out any sign or quote. */
export function namesIn(file: SourceFile): Name[] {
  const signed = [...file.text.matchAll(SIGNED)].map(
    ({ 1: name = '', index }) => new SignedName(file, name, index + 1, 'signed'),
  );
  const all = [...inFields(file), ...callsIn(file), ...signed, ...describedIn(file)];
  return distinctBy(all, ({ start }) => start).sort((a, b) => a.start - b.start);
}

/** Words that are a name only if something has it: `` `health` `` alone, `@health` or `Agent(health)`. */
export function bareNamesIn(file: SourceFile): Name[] {
  const from = bodyStartOf(file);
  const alone = [...file.text.matchAll(ALONE)].map((match) => {
    const [name, start] = groupOf(match, match[2] ? 2 : 4);
    const kind = (match[1] ?? match[3]) ? 'subagent' : undefined;
    const isPlain = !kind && !name.includes(':');
    return new Name(
      file,
      name,
      start,
      'described',
      kind,
      isPlain ? Certainty.doubtful : Certainty.likely,
    );
  });
  const addressed = [...file.text.matchAll(AT_AGENT)].map((match) => {
    const most = match[1] ? Certainty.likely : Certainty.doubtful;
    return new Name(file, ...groupOf(match, 2), 'described', 'subagent', most);
  });
  const allowed = [...file.text.matchAll(AGENT_RULE)].flatMap((match) => {
    const [list, start] = groupOf(match, 1);
    return [...list.matchAll(/[^, ]+/g)].map(
      ({ 0: name, index }) =>
        new Name(file, name, start + index, 'call', 'subagent', Certainty.likely),
    );
  });
  return [...[...alone, ...addressed].filter(({ start }) => start >= from), ...allowed];
}

function groupOf(match: RegExpExecArray, group: number): [text: string, start: number] {
  return [match[group] ?? '', match.indices?.[group]?.[0] ?? match.index];
}

function inFields(file: SourceFile): Name[] {
  const named = (key: string, form: Form, kind: Name['kind']): Name[] =>
    listedIn(file, key).map(({ target, start }) => new Name(file, target, start, form, kind));
  const handoffs = itemsOf(skillDocument(file).field('handoffs')?.value);
  const agents = [
    skillDocument(file).field('agent')?.value,
    ...handoffs.map((each) => valueAt(each, 'agent')),
  ];
  return [
    ...named('skills', 'preloaded', 'skill'),
    ...named('agents', 'described', 'subagent'),
    ...agents.flatMap((node) => {
      const name = node?.kind === 'scalar' && node.value !== null ? node.typed : '';
      const start = node && name ? file.text.indexOf(name, node.start) : -1;
      return node && start >= 0 && start < node.end
        ? new Name(file, name, start, 'field', 'subagent')
        : [];
    }),
  ];
}

function callsIn(file: SourceFile): Name[] {
  return [...file.text.matchAll(CALL)].flatMap((match) => {
    const [name, start] = groupOf(match, 2);
    const between = file.text.slice(match.index + (match[1]?.length ?? 0), start);
    // In "`subagent_type` names it" the next word is no value. Other programs have an `agent_name` too.
    if (match[1] && !/[:=：]|^ ["']$/.test(between)) return [];
    const isRule = between === 'Skill(';
    const most = /^agent_/.test(match[0])
      ? Certainty.doubtful
      : isRule
        ? Certainty.likely
        : Certainty.certain;
    return new Name(file, name, start, 'call', match[1] ? 'subagent' : 'skill', most);
  });
}

/** Without marks, "the health skill" is a name less surely than "the tide-table skill". */
function describedIn(file: SourceFile): Name[] {
  const matches = [...file.text.matchAll(BEFORE_NOUN), ...file.text.matchAll(AFTER_NOUN)];
  return matches.map((match) => {
    const [name, start] = groupOf(match, 3);
    const [, noun = '', marks = ''] = match;
    const kind = /agent|代理|智能体/i.test(noun) ? 'subagent' : 'skill';
    const unmarked = /[:-]/.test(name) ? Certainty.likely : Certainty.possible;
    const most = marks.includes('`') ? Certainty.certain : marks ? Certainty.likely : unmarked;
    return new Name(file, name, start, 'described', kind, most);
  });
}
