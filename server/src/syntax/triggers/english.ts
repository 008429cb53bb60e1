import { anyOf, plain, weak, type Cue } from './cue';
import { matchesAt } from './sentences';

/** Verbs that can hardly mean anything but using the skill. */
const USE = anyOf('used?, invoked?, trigger(?:s|ed)?, activate[sd]?, reach for');
/** Verbs that as often say what the skill does: "run on Linux". */
const RUN = anyOf(`load(?:ed)?, appl(?:y|ies|ied), run, call(?:ed)?, consult(?:ed)?, read, fires?,
  invokes, follow, engage, employ, utili[sz]e, prefer, refer to, enable, select, choose,
  runs(?= only)`);
const THIS_SKILL = anyOf(
  'this (?:[\\w-]+ )?(?:skill|guide|agent|workflow|tool|command), the skill, this, it, me, skill',
);
const SUBJECT = `(?:${anyOf(`you, claude, codex, (?:the )?(?:agent|model|assistant), th(?:is|e) skill,
  this, it, must, should, can, will, is, be, to, also, always, only, please, make sure, best, meant,
  intended, auto, [a-z]{3,14}ly`)}[ -]){0,6}`;
const ADVERBS = `(?:,? ${anyOf('only, first, even, also, always, right, just, and, [a-z]{3,14}ly')}){0,3}`;
const WHEN = anyOf('when(?:ever)?(?! to\\b), if, any ?time, (?:every|each) time');
const MOMENT = anyOf(`before, after, during, while, once(?! per), upon, prior to, as soon as,
  at (?:the )?(?:start|end|beginning|session), (?:for|on|to) (?:any|all|every|requests?|questions?)`);
const PURPOSE = anyOf('for, to, on, in, at, with, as, by, via, where(?:ver)?, instead of');
const PERSON = `(?:the |an? |any )?${anyOf(`users?, you, someone, somebody, anyone, people,
  they, i, we, developers?, humans?, operator, claude, codex, agent, assistant, task, request`)}`;
const LABEL = anyOf(`(?:[a-z]+[ -])?trigger(?:s|ed|ing)?(?: [a-z]+){0,2},
  when(?: to [a-z]+(?: [a-z]+){0,2})?, use[ -]cases?, activation(?: [a-z]+)?`);

/** Wherever a clause begins: "use this skill when", "run before", "use for". */
const DIRECTIVE = new RegExp(
  `[*_]{0,2}${SUBJECT}(?:(?:${USE}|${RUN})(?: ${THIS_SKILL})?${ADVERBS}[ :*-]{1,4}(?:${WHEN}|${MOMENT})\\b` +
    `|(?:use|invoke|trigger|activate)(?: ${THIS_SKILL})?${ADVERBS} (?:for|to)\\b|${LABEL}\\*{0,2} ?[:：])`,
  'y',
);
/** Only where a sentence begins. */
const OPENING = new RegExp(
  `[*_]{0,2}${SUBJECT}(?:${USE}(?: ${THIS_SKILL})?${ADVERBS} ${PURPOSE}\\b|(?:${USE}|${RUN}) th(?:is|e) skill\\b` +
    `|triggers? (?:includ|phrase|word|keyword|are|["'“—–-])|use proactively|use[ -]cases includ` +
    `|(?:use|say|type) ["'“‘\`/].{1,200} to (?:trigger|invoke|activate)` +
    `|(?:for )?${WHEN} (?:${PERSON}\\b|asked|[a-z]+ing\\b)|(?:the )?user (?:asks|wants|mentions|says)\\b)`,
  'y',
);
/** Only where the description begins: later on, these words mostly tell a step of the work. */
const CONDITION = new RegExp(
  `[*_]{0,2}(?:only |always )?(?:(?:when(?:ever)?|if|any ?time|in case|as soon as) ` +
    // These also begin names, as in "While loop optimiser", so a clause has to follow.
    `|(?:before|after|while|during|once|upon|for|on(?= any| every)) ` +
    `(?=[a-z]+ing\\b|(?:you|the|an?|all|any|every|use|requests|questions) |[^,:]{1,120}[,:]))`,
  'y',
);
const FITNESS = new RegExp(
  `${SUBJECT}(?:${anyOf(`useful, helpful, ideal, perfect, best, great, good, essential, suitable,
    suited, appropriate, applicable, relevant, required, mandatory, recommended, intended, used`)}` +
    ` (?:for|${WHEN}|before|after)\\b|applies to |(?:key ?words?|example (?:requests|prompts|queries)) ?[:：]|responds to ` +
    `|whenever |(?:say|type) ["'“‘/])`,
  'y',
);
/** Anywhere in a sentence. */
const EMBEDDED = new RegExp(
  `\\b(?:(?:${USE}|${RUN} this skill)(?: ${THIS_SKILL})?${ADVERBS} ${WHEN}\\b|use this skill\\b` +
    `|when(?:ever)? (?:${PERSON}\\b|asked|(?![a-z]*thing|missing)[a-z]{2,20}ing\\b)` +
    `|if ${PERSON} (?:ask|say|want|mention|request|need)|(?:for|handles) (?:requests|prompts|queries|questions) (?:like|such as)` +
    `|for (?:situations|cases|scenarios) (?:where|in which))`,
  'g',
);
const CLAUSE_BREAK = /[;:,(，；：（] ?|[—–] ?| --? /g;
const NEGATION = /(?:\b(?:not|never|avoid|skip|except|unless|instead)|n['’]t)\b[^;—–]*$/;

function isNegated(text: string, offset: number): boolean {
  return NEGATION.test(text.slice(Math.max(0, offset - 32), offset));
}

/** Lower case with plain spaces, and every offset unchanged. */
function normalised(sentence: string): string {
  return sentence
    .replaceAll('İ', 'I')
    .toLowerCase()
    .replace(/[\n\r\t\u00a0]/g, ' ');
}

function findInLaterClause(text: string): Cue | undefined {
  let implied: Cue | undefined;
  for (let offset = 0; matchesAt(CLAUSE_BREAK, text, offset);) {
    offset = CLAUSE_BREAK.lastIndex;
    if (matchesAt(DIRECTIVE, text, offset) && !isNegated(text, offset)) return plain(offset);
    if (matchesAt(FITNESS, text, offset)) implied ??= weak(offset);
  }
  return implied;
}

function findEmbedded(text: string): Cue | undefined {
  for (const { index } of text.matchAll(EMBEDDED)) {
    if (!isNegated(text, index)) return weak(index);
  }
  return undefined;
}

/** `opens` tells whether the sentence is the description's first. */
export function findEnglishCue(sentence: string, opens: boolean): Cue | undefined {
  const text = normalised(sentence);
  if (matchesAt(DIRECTIVE, text, 0) || matchesAt(OPENING, text, 0)) return plain(0);
  if (opens && matchesAt(CONDITION, text, 0)) return plain(0);
  if (matchesAt(FITNESS, text, 0)) return weak(0);
  if (/^\W{0,2}(?:do not|don['’]t|not |never|skip|avoid)/.test(text)) return undefined;
  return findInLaterClause(text) ?? findEmbedded(text);
}
