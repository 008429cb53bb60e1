// What the words around a mention say of the thing that it names.
import { lastAtOrBefore, perFile, type Range, type SourceFile } from '../../files/source-file';

const REACH = 200;
/** A full stop, an empty line, or a line that starts a block. A paragraph may be wrapped. */
const BREAK = /(?<!e\.g|i\.e)[.!?]\s|[。；]|\n(?![ \t>]*(?:[\p{L}`([]|$))|\n(?=\s*```)/u;

const DOUBT_BEFORE =
  /\b(?:new|removed|deleted|renamed|moved|replace[sd]|retired|no longer|legacy|former(?:ly)?|previously|old|deprecated|used to|if|optional(?:ly)?)\b|删除|移除|废弃|不再|不存在|没有|如果|旧/i;
const DOUBT_AFTER = /\b(?:removed|deleted|gone|no longer|exists?|optional|generated)\b/i;
const NEGATION = /\b(?:never|no|not|don't|avoid|instead of|rather than)\b|不要|禁止|避免/i;
const EXAMPLE =
  /\b(?:e\.g|for (?:example|instance)|examples?|such as|like|would|planned|bad|wrong|good(?=\W*:))\b|[❌✗]|例如|比如|示例|[(（，]如/i;
const MAKING =
  /\b(?:creat(?:es?|ing)|generat(?:es?|ing)|writ(?:es?|ing|ten)|sav(?:es?|ed|ing)|produces?|emits?|outputs?|scaffolds?|touch|mkdir|tee)\b|\b(?:add|new|needs? an?)(?: an?| the)?(?: new)?(?: (?:file|folder|directory|module))?\W*$|(?:\s>>?|\s-o|--out[\w-]*|\b(?:cp|mv)(?: \S+)+)[ =]["']?$|创建|新建|生成|保存|写入|输出/i;
/** "Create routes in", which makes something in the file, and not the file. */
const AS_MEANS =
  /\b(?:in|inside|within|under|from|by|with|using|via|see|read|run|use|edit|follow(?:ing)?|per|python3?|node|bash|sh)\W*$|(?:参考|参见|详见|见|读取|阅读|运行|使用)\W*$/i;
const MADE = /^\W*(?:\(|is |are |will be |gets )(?:auto-?)?(?:created|written|new\b)/i;
const ABSENT_BEFORE =
  /\b(?:remove[sd]?|delete[sd]?|renamed|moved|(?:moved|migrated|ported|extracted|split|renamed) (?:\w+ )?(?:from|out of)|replace[sd]|replacing|supersede[sd]|retired|dropped|former(?:ly)?|previous(?:ly)?|was|were|used to (?:be|live)|no longer \w+|instead of|rather than|no|without|old|(?:if|whether|unless)(?: there is| you find)?|optional|(?:check|look) for|reintroduce|recreate|restore)(?: (?:the|an?|old|legacy|in|at|files?|separate|more))*(?:\W|\b(?:and|or)\b)*$|(?:,|\band|[(—]) ?not\W*$|(?:删除了?|移除了?|废弃的?|不再\p{L}{0,2}|不存在|没有|如果有?|若有?|旧的?|原来?的?)\P{L}*$/iu;
/** A command that tests for the file, or goes on without it, or a caption over the file's text. */
const TESTED = /(?:\[|\btest) +(?:! )?-[defx] +"?$/;
const TOLERATED =
  /^[^\n`]{0,80}2> ?\/dev\/null|^[`)*]*:[`)*]*\s*\n\s*```\w*\s*(?:#!|(?<=```(?:py|js|ts|ya?ml|toml)\w*\s*))/;
const ABSENT_AFTER =
  /^[^;:|—]{0,60}?\b(?:(?:was|were|is|are|been|got)(?: now| since| all)? (?:removed|deleted|gone|renamed|moved|replaced|retired|dropped|merged|folded|split|superseded|missing|absent|optional|git-?ignored)|no longer|(?:not|n't) exist|(?:if|when|where) (?:(?:it|one|they) (?:is |are )?)?(?:exists?|present|available|any|there))\b|^\W*(?:removed|deleted|gone|retired|optional|git-?ignored|exists?|existed|absent|was|is now|is deprecated)\b|^[^，]{0,20}(?:已删除|已移除|已废弃|不存在|如果存在|若存在|如有|可选)/i;

/** Parsing the Markdown of every file that has a missing path would cost too much. */
const fenceMarksOf = perFile(({ text }) => [...text.matchAll(/^[ \t>]*(?:```|~~~)/gm)]);

export class Sentence {
  private readonly before: string;
  private readonly after: string;
  /** What precedes it in its command, if it is a word of one. */
  private readonly command: string;
  /** What follows as it is typed, past the sentence's end. */
  private readonly rest: string;

  constructor(file: SourceFile, { start, end }: Range) {
    const { text } = file;
    const isFenced = lastAtOrBefore(fenceMarksOf(file), start, ({ index }) => index) % 2 === 0;
    const bounds = isFenced ? file.lineAt(start) : { start: 0, end: text.length };
    // Other names in the sentence are none of its words.
    const wordsOf = (from: number, to: number): string[] =>
      text
        .slice(Math.max(bounds.start, from), Math.min(bounds.end, to))
        .replace(/`[^`\s]+`|\]\([^\s)]*\)|\r/g, '')
        .split(BREAK);
    const quote = Number(text[start - 1] === '`' && text[end] === '`');
    const pieces = (wordsOf(start - REACH, start - quote).at(-1) ?? '').split('`');
    this.command = pieces.length % 2 === 0 ? (pieces.pop() ?? '') : '';
    this.before = pieces.join('');
    this.after = wordsOf(end + quote, end + REACH)[0] ?? '';
    this.rest = text.slice(end, end + REACH);
  }

  get isExample(): boolean {
    return EXAMPLE.test(this.before);
  }

  get isNegated(): boolean {
    return NEGATION.test(this.before);
  }

  /** Whether it tells of making something, which may be the thing. */
  get isAboutMaking(): boolean {
    return MAKING.test(this.command || this.before) || MADE.test(this.after);
  }

  /** Whether it says that the thing is gone, may be missing, or is yet to be made. */
  get allowsAbsence(): boolean {
    const { before, command, after } = this;
    const isMade = this.isAboutMaking && !AS_MEANS.test(command || before);
    const isWarnedOf =
      this.isNegated && /\bthe\s+(?:deleted|removed|retired|former)\b/i.test(before);
    return (
      isMade ||
      isWarnedOf ||
      TESTED.test(command || before) ||
      TOLERATED.test(this.rest) ||
      ABSENT_BEFORE.test(before.replace(/\s+/g, ' ')) ||
      ABSENT_AFTER.test(after)
    );
  }

  /** Whether any word in it leaves a doubt that the thing exists. */
  get isHedged(): boolean {
    return (
      this.isExample ||
      this.isNegated ||
      this.isAboutMaking ||
      this.allowsAbsence ||
      DOUBT_BEFORE.test(this.before) ||
      DOUBT_AFTER.test(this.after.slice(0, 60))
    );
  }
}
