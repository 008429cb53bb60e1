// Tells working rules ("Always run the tests") from identity and facts ("You are always calm").
import type { Range } from '../files/source-file';

const SENTENCE = /(?:[^\n.!?;。！？；]|[.!?](?=\S))+/g;
const LIST_MARK = /^[\s>*+\-\d.)、]*(?:(?:important|note|rule|重要|注意)[*\s]{0,3}[:：][*\s]*)?/i;
const LONGEST_SENTENCE = 600;

/** Start of a sentence or of its main clause, as in "Before a commit, always…". */
const CLAUSE = String.raw`(?:^|^(?:before|after|when|whenever|if|unless|while)\b[^,]*, )`;
/** What follows "always" in a description: "always happy", "always curious", "never tired". */
const NOT_A_VERB = String.raw`(?!(?:been|an?|the|on|up|here|there|ready|happy|calm|glad|eager|\w+(?:ful|ous|ible|[^pe]ly)|\w{3,}(?:[^e]ed|ing|able))\b)`;
/** Where the grammar alone would also fit a description, only these verbs make a rule. */
const WORK = String.raw`(?:run|use|ask|check|write|read|test|commit|push|merge|delete|remove|edit|modify|change|deploy|verify|confirm|add|update|follow|reply|respond|answer|pass|include|cite|keep)\b`;

const ENGLISH = [
  String.raw`${CLAUSE}(?:please )?(?:always|never) ${NOT_A_VERB}\w`,
  String.raw`${CLAUSE}(?:please )?(?:do not|don['’]t|make sure|be sure to|remember to|ensure|avoid) \w`,
  String.raw`${CLAUSE}${WORK} .*\b(?:before|after|first|only|every|unless)\b`,
  String.raw`\b(?:you|and|but) (?:always|never) ${WORK}`,
  String.raw`\b(?:you|and|but) (?:must|shall|may not|should(?: not|n['’]t)?|are (?:required|not allowed|forbidden) to) \w`,
  String.raw`\bmust (?:not|be \w{2,}ed\b|${WORK})|\b(?:must|should) (?:always|never)\b`,
  String.raw`^(?:every|all|each|any) [^,]{1,60} must \w`,
].map((source) => new RegExp(source, 'i'));

const CHINESE = [
  /(?<![不非是])必[须須](?![的品])|[务務]必|切勿|[请請]勿|[严嚴]禁|一定要|每次.{0,20}都要/,
  /(?:^|[，,：:]\s*)(?:你|[请請])?(?:禁止|不要|不得(?![不已])|不[准準许許]|[绝絕][对對]?不|永[远遠]不|一律)/,
  /(?:^|[，,：:]\s*)(?:你|[请請])?(?:始[终終]|[总總]是|永[远遠])(?:先|要|使用|用|[运運执執]行|[检檢]查|遵)/,
];

/** The first sentence that is a working rule. */
export function firstWorkingRule(text: string): Range | undefined {
  for (const { 0: sentence, index } of text.matchAll(SENTENCE)) {
    const head = sentence.slice(0, LONGEST_SENTENCE);
    const skipped = LIST_MARK.exec(head)?.[0].length ?? 0;
    const words = head.slice(skipped).trimEnd();
    // A quotation is an example of speech, not a rule.
    const own = words.replace(/"[^"]*"|“[^“”]*”|「[^「」]*」|`[^`]*`/g, 'x').replaceAll('*', '');
    if (![...ENGLISH, ...CHINESE].some((pattern) => pattern.test(own))) continue;
    return { start: index + skipped, end: index + skipped + words.length };
  }
  return undefined;
}
