import { anyOf, plain, weak, type Cue } from './cue';
import { matchesAt } from './sentences';

/** Both scripts: each character that differs is a class of its two forms. */
function compile(): Record<
  'opener' | 'directive' | 'label' | 'request' | 'fitness' | 'moment' | 'clauseBreak',
  RegExp
> {
  const use = anyOf(
    '使用, [调調]用, [触觸][发發], 激活, [启啟][用动動], 加[载載], [载載]入, [适適]用, [运運執执]行, [阅閱]?[读讀], [参參]考, 查[阅閱], 用',
  );
  const modal = `${anyOf(`必[须須], [务務]必, [应應][该該当當]?, [请請], 可以?, [优優]先, 自[动動], 主[动動],
    立即, 直接, 即可, 都, 也, 均, 就, 才, 即, 先, 要, [会會], [则則], 被, 一律, [强強]制, [建][议議], 推[荐薦]`)}{0,4}`;
  const thisSkill = '(?:本|此|[该該]|[这這][个個]) ?(?:技能|[Ss]kill|SKILL|工具|流程|指南)';
  const time = anyOf(
    '(?<![同实實随隨及临臨按定超小暂暫])[时時]候?, (?<![当當目提])前, (?<![然最])[后後], [场場]景[下中]?, 情[况況]下?',
  );
  const person = '(?:用[户戶]|使用者|你|您|我)';
  return {
    opener: new RegExp(
      `(?:[仅僅只每]?(?:[当當](?![前地日天作成])|在)|如果|若|凡是?|只要|一旦|遇到|需要|[对對][于於]|${person})`,
      'y',
    ),
    directive: new RegExp(
      `${time}[，,]? ?${modal}(?:${use}(?:$|[。，；：！,.;:（(—\\n]| [-—]| ?${thisSkill})|[触觸][发發])|${use} ?${thisSkill}`,
      'g',
    ),
    label: new RegExp(
      `[*【\\[]{0,2}(?:[\\u4e00-\\u9fff]{0,4}[触觸][发發](?:[条條]件|[场場]景|信[号號]|方式|[时時][机機]|[关關][键鍵][词詞字]|[词詞]|短?[语語]|[于於])?` +
        `|(?:[适適]用|使用|[应應]用|[调調]用|激活|[启啟]用|典型|核心|常[见見])(?:[场場][景合]|[时時][机機]|情境|[条條]件|范围|範圍)|何[时時]使用)(?:[*】\\] ]{0,3}[:：]|】|包括|包含| ?["“「])` +
        `|在?(?:以下|下列|如下)(?:[场場]景|情[况況形])`,
      'y',
    ),
    request: new RegExp(
      `(?:[仅僅只每]?[当當]|如果|只要|凡是?|[适適]?用[于於在])? ?(?:用[户戶]|使用者) ?(?:明[确確])?` +
        `(?:[说說想]|[问問](?![题題卷答])|提[到及出供]|需要|要求|希望|[请請]求|[询詢][问問])|[仅僅只每]?[当當] ?(?:${person}|需要|遇到|涉及)`,
      'y',
    ),
    fitness: new RegExp(
      `(?:${thisSkill})?(?:特[别別]|尤其|也|[仅僅只]|主要|可)?(?:[适適]用|[适適]合|用[于於] ?需要|用[于於][^。；]{0,160}(?:[时時][。，；]|[时時]$|[场場]景|情[况況境]))|[关關][键鍵][词詞字][:：]` +
        `|(?:[说說]|[输輸]入) ?["“「/]`,
      'y',
    ),
    moment: /[^，。；]{1,120}(?<![同实實随隨及临臨按定超小暂暫])[时時](?:[，,：:。]|$)/y,
    clauseBreak: /[，；：,;:（(] ?|—+ ?| [-–|] |\n/g,
  };
}

let compiled: ReturnType<typeof compile> | undefined;

const NEGATED = /^[*\s]{0,4}(?:但是?|[并並])?(?:不|勿|[请請]勿|禁止|[无無]需|非)/;

/** Quoted phrases, and an aside before "时", hold punctuation that breaks no clause. */
function withQuotationsMasked(sentence: string): string {
  return sentence.replace(
    /"[^"]{1,120}"|“[^“”]{1,120}”|「[^「」]{1,120}」|[（(][^（()）]{1,120}[)）](?= ?[时時])/g,
    (quotation) => '"'.repeat(quotation.length),
  );
}

/** Whether the clause at `offset` carries on the one before it: "…后，…", "…，或…". */
function carriesOn(text: string, offset: number): boolean {
  const before = text.slice(Math.max(0, offset - 3), offset);
  if (!/[，,] ?$/.test(before)) return false;
  return (
    /[前后後时時][，,] ?$/.test(before) ||
    /^(?:或|[并並]|且|以及)/.test(text.slice(offset, offset + 2))
  );
}

/** `opens` tells whether the sentence is the description's first. */
export function findChineseCue(sentence: string, opens: boolean): Cue | undefined {
  if (NEGATED.test(sentence)) return undefined;
  const { opener, directive, label, request, fitness, moment, clauseBreak } = (compiled ??=
    compile());
  const text = withQuotationsMasked(sentence);

  // The verb comes last ("…时使用"), so the cue begins at the clause that opened the condition.
  directive.lastIndex = 0;
  const verb = directive.exec(text)?.index;
  const isDirective =
    verb !== undefined && !/[不勿别別][要应應得再]?$/.test(text.slice(Math.max(0, verb - 2), verb));
  let condition: number | undefined;
  let implied: Cue | undefined;
  let clause = 0;
  let chain = 0;
  for (;;) {
    if (matchesAt(label, text, clause) && !NEGATED.test(text.slice(clause, clause + 8)))
      return plain(clause);
    if (matchesAt(request, text, clause)) return plain(condition ?? clause);
    if (matchesAt(opener, text, clause)) {
      condition ??= clause;
      if (matchesAt(moment, text, clause)) implied ??= weak(clause);
    }
    if (matchesAt(fitness, text, clause)) implied ??= weak(clause);
    const hasNext = matchesAt(clauseBreak, text, clause);
    const next = hasNext ? clauseBreak.lastIndex : Infinity;
    if (isDirective && verb < next) return plain(condition ?? implied?.offset ?? chain);
    if (!hasNext) return opens && implied?.offset === 0 ? plain(0) : implied;
    if (text.charAt(next - 1) === '；') condition = undefined;
    clause = next;
    if (!carriesOn(text, clause)) chain = clause;
  }
}
