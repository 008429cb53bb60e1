type Bundle = Readonly<Record<string, string>>;

export type TextFilter = (text: string) => string;
type Argument = string | number | Message;

let bundle: Bundle = {};
let withholding: (() => TextFilter | undefined) | undefined;

/** What messages count. Each makes its plural with an `s`. */
const COUNTED =
  'byte|change|character|command|description|difference|error|file|finding|folder|info|level|line|link|' +
  'message|part|problem|project|run|section|sentence|skill|subagent|time|token|tool|value|variable|warning';
const PLURAL_NOUN = new RegExp(
  `\\{(\\d)\\} (?:(?:agent|blank|more|other) )?(?:${COUNTED})s\\b`,
  'g',
);
const PLURAL_VERB = new RegExp(
  `(?<=\\{(\\d)\\}(?: of (?:its )?\\{\\d\\})? (?:${COUNTED})s )(?:are|were|have)\\b`,
  'g',
);
const COMMON_FIRST_WORD =
  /^(?!Anthropic|Claude|Codex|Copilot|Cursor|Gemini|Git|Hermes|Preamble|Qwen)[A-Z][a-z]*(?=[ ,])/;
const SINGULAR_VERBS: Bundle = { are: 'is', were: 'was', have: 'has' };

/** Sets the translations for this process. Call it before any analysis: results are cached. */
export function useTranslations(translations: Bundle): void {
  bundle = translations;
}

/** Sets what takes private text out of the arguments of every `Message` in this process. */
export function useWithholding(source: typeof withholding): void {
  withholding = source;
}

/** What makes a user's text fit for a report. Nothing while no private text has been read. */
export function currentWithholding(): TextFilter | undefined {
  return withholding?.();
}

/**
 * Translates a message and fills `{0}`, `{1}`… The first argument must be a literal. Write counts
 * in the plural: `{0} bytes are sent` gives "1 byte is sent".
 */
export function t(message: string, ...values: Argument[]): string {
  const template = bundle[message] ?? agreeing(message, values);
  if (values.length === 0) return template;
  return template.replace(
    /( ?)\{(\d)\}( ?)/g,
    (whole, before: string, index, after: string, at) => {
      const value = values[Number(index)];
      if (value === undefined) return whole;
      const text = typeof value === 'number' ? withThousands(value) : String(value);
      const next = template[at + whole.length];
      return gap(template[at - 1], before, text[0]) + text + gap(text.at(-1), after, next);
    },
  );
}

/** A message whose text is made only when it is shown. Code compares its `id` or `key`, never its text. */
export class Message {
  constructor(
    /** The same in every language, whatever the arguments. */
    readonly id: string,
    readonly args: readonly Argument[],
    private readonly textOf: (args: readonly Argument[]) => string,
  ) {}

  /** Equal for two messages that say the same. */
  get key(): string {
    return [this.id, ...this.args.map((each) => (each instanceof Message ? each.key : each))].join(
      '\0',
    );
  }

  /** The same, with each plain argument of the messages of one id changed, at any depth. */
  changing(id: string, change: (argument: string | number) => Argument): Message {
    const args = this.args.map((each) =>
      each instanceof Message ? each.changing(id, change) : this.id === id ? change(each) : each,
    );
    return new Message(this.id, args, this.textOf);
  }

  toString(): string {
    return this.textOf(this.args);
  }

  toJSON(): string {
    return this.textOf(this.args);
  }
}

/** `t` for a cause. The English template is the id. */
export function msg(id: string, ...args: Argument[]): Message {
  return new Message(id, args, (values) => {
    const withhold = currentWithholding();
    return t(
      id,
      ...values.map((each) => (withhold && typeof each === 'string' ? withhold(each) : each)),
    );
  });
}

/** `sentences` for a cause. */
export function joined(...all: (Message | '' | false | undefined)[]): Message {
  const said = all.filter((each) => !!each);
  return new Message(said.map(({ id }) => id).join(' '), said, (each) =>
    sentences(...each.map(String)),
  );
}

/** One sentence of a loss and its reason: "dsh will skip this skill: it has no `name`." */
export function because(loss: Message | false | undefined, reason: Message): Message {
  if (!loss) return reason;
  return linked(loss, ': ', reason, (a, b) =>
    hasColon(loss, reason) ? t('{0}; {1}', a, b) : t('{0}: {1}', a, b),
  );
}

/** One sentence of several that weigh the same. */
export function together([first, ...rest]: readonly Message[]): Message | undefined {
  const both = (one: Message, other: Message): Message =>
    linked(one, ', ', other, (a, b) =>
      hasColon(one, other) ? t('{0}; {1}', a, b) : t('{0}, and {1}', a, b),
    );
  return first && rest.reduce(both, first);
}

/** Puts a sentence in brackets at the end of a message's last one. */
export function withRemark(message: Message, remark: Message | false | undefined): Message {
  if (!remark) return message;
  return linked(message, ' ', remark, (a, b) => {
    const [stop = ''] = /[.。]$/.exec(b) ?? [];
    const [question = ''] = /[?？]$/.exec(a) ?? [];
    const [text, aside] = [a.replace(/[?？]$/, ''), b.replace(/[.。]$/, '')];
    return t('{0} ({1})', text, aside) + (question || stop);
  });
}

function hasColon(...all: Message[]): boolean {
  return all.some(({ id }) => id.includes(': '));
}

/** `link` gets the first text without its full stop, and the second without its capital. */
function linked(
  first: Message,
  mark: string,
  second: Message,
  link: (a: string, b: string) => string,
): Message {
  // Only a word of the template loses its capital: an argument may be a name, or a user's text.
  const word = COMMON_FIRST_WORD.exec(second.id)?.[0];
  return new Message(first.id + mark + second.id, [first, second], (args) => {
    const [a = '', b = ''] = args.map(String);
    const lowered = word && b.startsWith(word) ? word.toLowerCase() + b.slice(word.length) : b;
    return link(a.replace(/[.。]$/, ''), lowered);
  });
}

/** An English message, in the singular wherever its count is one. */
function agreeing(message: string, values: readonly Argument[]): string {
  const isOne = values.map((value) => typeof value !== 'object' && /^[-+−~]?1$/.test(`${value}`));
  if (!isOne.includes(true)) return message;
  return message
    .replace(PLURAL_VERB, (verb, index) => (isOne[index] && SINGULAR_VERBS[verb]) || verb)
    .replace(PLURAL_NOUN, (count, index) => (isOne[index] ? count.slice(0, -1) : count));
}

/** A message for a place that shows no Markdown: its code spans become quotations. */
export function plainText(message: string): string {
  return message.replace(/(?<!`)`([^`\n]*)`(?!`)/g, '“$1”');
}

/** The same for a notification, which would make a link of `[text](target)` in a user's text. */
export function notificationText(message: string): string {
  return plainText(message).replaceAll('](', ']\u2060(');
}

/** Chinese sets Latin text off with spaces, but has none between its own characters. */
function gap(left: string | undefined, space: string, right: string | undefined): string {
  return isChinese(left) && isChinese(right) ? '' : space;
}

function isChinese(character = ''): boolean {
  return character >= '\u3001' && /[\u3001-\u9fff\uff01-\uff5e]/.test(character);
}

/** Joins sentences, with no space after a full-width stop. */
export function sentences(...all: (string | Message | false | undefined)[]): string {
  const said = all.map((each) => (each ? String(each) : '')).filter(Boolean);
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
