type Bundle = Readonly<Record<string, string>>;

let bundle: Bundle = {};

/** What messages count. Each makes its plural with an `s`. */
const COUNTED =
  'byte|change|character|description|difference|error|file|finding|folder|info|level|line|link|' +
  'message|part|problem|project|run|section|sentence|skill|time|token|tool|value|variable|warning';
const PLURAL_NOUN = new RegExp(
  `\\{(\\d)\\} (?:(?:agent|blank|more|other) )?(?:${COUNTED})s\\b`,
  'g',
);
const PLURAL_VERB = new RegExp(
  `(?<=\\{(\\d)\\}(?: of (?:its )?\\{\\d\\})? (?:${COUNTED})s )(?:are|were|have)\\b`,
  'g',
);
const SINGULAR_VERBS: Bundle = { are: 'is', were: 'was', have: 'has' };

/** Sets the translations for this process. Call it before any analysis: results are cached. */
export function useTranslations(translations: Bundle): void {
  bundle = translations;
}

/**
 * Translates a message and fills `{0}`, `{1}`… The first argument must be a literal. Write counts
 * in the plural: `{0} bytes are sent` gives "1 byte is sent".
 */
export function t(message: string, ...values: (string | number)[]): string {
  const template = bundle[message] ?? agreeing(message, values);
  if (values.length === 0) return template;
  return template.replace(
    /( ?)\{(\d)\}( ?)/g,
    (whole, before: string, index, after: string, at) => {
      const value = values[Number(index)];
      if (value === undefined) return whole;
      const text = typeof value === 'number' ? withThousands(value) : value;
      const next = template[at + whole.length];
      return gap(template[at - 1], before, text[0]) + text + gap(text.at(-1), after, next);
    },
  );
}

/** An English message, in the singular wherever its count is one. */
function agreeing(message: string, values: readonly (string | number)[]): string {
  const isOne = values.map((value) => /^[-+−~]?1$/.test(String(value)));
  if (!isOne.includes(true)) return message;
  return message
    .replace(PLURAL_VERB, (verb, index) => (isOne[index] && SINGULAR_VERBS[verb]) || verb)
    .replace(PLURAL_NOUN, (count, index) => (isOne[index] ? count.slice(0, -1) : count));
}

/** A message for a place that shows no Markdown: its code spans become quotations. */
export function plainText(message: string): string {
  return message.replace(/(?<!`)`([^`\n]*)`(?!`)/g, '“$1”');
}

/** Chinese sets Latin text off with spaces, but has none between its own characters. */
function gap(left: string | undefined, space: string, right: string | undefined): string {
  return isChinese(left) && isChinese(right) ? '' : space;
}

function isChinese(character = ''): boolean {
  return character >= '\u3001' && /[\u3001-\u9fff\uff01-\uff5e]/.test(character);
}

/** Joins sentences, with no space after a full-width stop. */
export function sentences(...all: (string | false | undefined)[]): string {
  const said = all.filter((each): each is string => Boolean(each));
  const isSpaced = (before?: string): boolean => !!before && !/[。？]/.test(before.slice(-1));
  return said.map((each, index) => (isSpaced(said[index - 1]) ? ` ${each}` : each)).join('');
}

/** `32,768`. Intl would do the same, but loading it costs a third of a short run. */
export function withThousands(value: number): string {
  return Number.isInteger(value) ? String(value).replace(/\B(?=(\d{3})+$)/g, ',') : String(value);
}

/** "dsh, Codex and Claude Code". */
export function listOf(items: readonly string[]): string {
  const last = items.at(-1) ?? '';
  return items.length < 2 ? last : t('{0} and {1}', items.slice(0, -1).join(t(', ')), last);
}

/** "a, b and 3 more", for the first names out of `total`. */
export function listOfSome(names: readonly string[], total: number): string {
  return listOf(total > names.length ? [...names, t('{0} more', total - names.length)] : names);
}

/** The end of a user's text, for a message about where it stops. */
export function ending(text: string): string {
  return text.length > 80 ? `…${excerpt(text.slice(-40).replace(/^[\udc00-\udfff]/, ''))}` : text;
}

/** A user's text, short enough to stand in a message. */
export function excerpt(text: string, length = 80): string {
  const head = text.slice(0, length).replace(/[\ud800-\udbff]$/, '');
  return head.replace(/\s+/g, ' ') + (head.length < text.length ? '…' : '');
}
