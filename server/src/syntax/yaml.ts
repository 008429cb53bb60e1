import type * as Yaml from 'yaml';
import { yaml } from '../packages';
import { LIMITS } from '../files/limits';
import type { Range } from '../files/source-file';
import { excerpt, msg, type Message } from '../i18n';
import type { DataDocument, DataFault, DataNode, Field, ScalarNode, ScalarStyle } from './data';

const STYLES: Record<string, ScalarStyle> = {
  QUOTE_SINGLE: 'single',
  QUOTE_DOUBLE: 'double',
  BLOCK_LITERAL: 'literal',
  BLOCK_FOLDED: 'folded',
};

/** Lexemes per value: its indentation, key, colon, spaces and line break. */
const LEXEMES_PER_VALUE = 4;

class LimitReached extends Error {
  constructor(readonly reason: Message) {
    super(reason.id);
  }
}

/** Parses one stretch of `text` as YAML 1.2. Ranges are offsets in the whole text. */
export function parseYaml(text: string, range?: Range): DataDocument {
  const { start, end } = range ?? { start: 0, end: text.length };
  try {
    return new TreeBuilder(text.slice(start, end), start).build();
  } catch (error) {
    if (!(error instanceof LimitReached)) throw error;
    return { faults: [{ kind: 'limit', message: error.reason, start, end: start }] };
  }
}

function tooManyValues(): LimitReached {
  return new LimitReached(
    msg(
      'The YAML has more than {0} values, counting what its aliases expand to.',
      LIMITS.yamlValues,
    ),
  );
}

function tooDeep(): LimitReached {
  return new LimitReached(msg('The YAML is nested more than {0} levels deep.', LIMITS.nesting));
}

/** The library's tokens, refused as soon as they pass a limit, before its composer recurses. */
function* tokensOf(source: string): Generator<Yaml.CST.Token> {
  if (source.length > LIMITS.yamlLength) {
    throw new LimitReached(msg('The YAML is longer than {0} characters.', LIMITS.yamlLength));
  }
  const parser = new (yaml().Parser)();
  let lexemes = 0;
  for (const lexeme of new (yaml().Lexer)().lex(source)) {
    yield* parser.next(lexeme);
    if (parser.stack.length > LIMITS.nesting + 2) throw tooDeep();
    if (++lexemes > LIMITS.yamlValues * LEXEMES_PER_VALUE) throw tooManyValues();
  }
  yield* parser.end();
}

/** The library names the symptom. Where the way the text was saved or pasted explains it, say that. */
function inPlainWords(message: string, source: string): Message {
  if (/^[^\n]*?\r[^\n]/.test(source)) return msg('Its lines end in a lone carriage return (CR).');
  if (source.startsWith('```')) return msg('It starts with a Markdown code fence.');
  const [, key] = /^[ -]{0,80}([\w-]{1,80}):[\u00a0\u3000]/m.exec(source) ?? [];
  if (key) return msg('A no-break or full-width space follows the colon after `{0}`.', key);
  const [, closer] = /^Flow .* end with a ([\]}])$/.exec(message) ?? [];
  return closer
    ? msg('A closing `{0}` is missing here, or the line is indented too little.', closer)
    : msg('{0}.', excerpt(message, 160));
}

class TreeBuilder {
  private readonly faults: DataFault[] = [];
  private readonly anchors = new Map<string, { node: DataNode; values: number; depth: number }>();
  private values = 0;
  private deepest = 0;

  constructor(
    private readonly source: string,
    private readonly offset: number,
  ) {}

  build(): DataDocument {
    // The library's own check for repeated keys is quadratic.
    const composer = new (yaml().Composer)({ uniqueKeys: false, prettyErrors: false });
    const [document, second] = composer.compose(tokensOf(this.source), true, this.source.length);
    for (const { pos, message } of document?.errors.slice(0, LIMITS.findingsPerRule) ?? []) {
      this.fault('syntax', this.range(pos), inPlainWords(message, this.source));
    }
    if (second) {
      const [start] = second.range;
      this.fault(
        'syntax',
        this.range([start, start + 3]),
        msg('A second YAML document starts here.'),
      );
    }
    const root = document?.contents ? this.node(document.contents, 0, 0) : undefined;
    return { root, faults: this.faults.sort((a, b) => a.start - b.start) };
  }

  private node(node: Yaml.ParsedNode | null, emptyAt: number, depth: number): DataNode {
    const valuesBefore = this.values;
    const deepestBefore = this.deepest;
    this.deepest = depth;
    const built = node ? this.convert(node, depth) : emptyScalar(emptyAt);
    if (++this.values > LIMITS.yamlValues) throw tooManyValues();
    if (this.deepest > LIMITS.nesting) throw tooDeep();
    if (node?.anchor) {
      const values = this.values - valuesBefore;
      this.anchors.set(node.anchor, { node: built, values, depth: this.deepest - depth });
    }
    this.deepest = Math.max(this.deepest, deepestBefore);
    return built;
  }

  private convert(node: Yaml.ParsedNode, depth: number): DataNode {
    const { isAlias, isMap, isPair, isSeq } = yaml();
    const range = this.range(node.range);
    if (isAlias(node)) return this.alias(node.source, range);
    const base = { start: range.start, end: range.end, tag: node.tag };
    if (isMap(node)) return { kind: 'map', fields: this.fields(node.items, depth), ...base };
    if (isSeq(node)) {
      const items = node.items.map((item): DataNode => {
        // `!!omap` and `!!pairs` hold pairs where other lists hold nodes.
        if (!isPair(item)) return this.node(item, range.end, depth + 1);
        return { kind: 'map', fields: this.fields([item as ParsedPair], depth), ...range };
      });
      return { kind: 'list', items, ...base };
    }
    const typed = node.source ?? '';
    const isPrimitive = node.value === null || !['object', 'symbol'].includes(typeof node.value);
    const value = isPrimitive ? (node.value as ScalarNode['value']) : typed;
    return { kind: 'scalar', value, typed, style: STYLES[node.type ?? ''] ?? 'plain', ...base };
  }

  private fields(pairs: readonly ParsedPair[], depth: number): Field[] {
    const seen = new Set<string>();
    return pairs.map((pair) => {
      const key = this.node(pair.key, this.offset, depth + 1);
      const name = key.kind === 'scalar' ? key.typed : '';
      if (key.kind === 'scalar' && seen.has(name)) {
        this.fault('duplicate-key', key, msg('The key `{0}` stands twice.', excerpt(name)));
      }
      seen.add(name);
      const value = this.node(pair.value, key.end, depth + 1);
      return { name, key: { start: key.start, end: key.end }, value };
    });
  }

  private alias(name: string, range: Range): DataNode {
    const anchor = this.anchors.get(name);
    if (!anchor) {
      this.fault('syntax', range, msg('`*{0}` refers to no anchor.', excerpt(name)));
      return emptyScalar(range.start);
    }
    this.values += anchor.values;
    this.deepest += anchor.depth;
    return anchor.node;
  }

  private range([from = 0, to = from]: readonly number[] = []): Range {
    const start = Math.min(from, this.source.length);
    const end = start + this.source.slice(start, to).trimEnd().length;
    return { start: this.offset + start, end: this.offset + end };
  }

  private fault(kind: DataFault['kind'], { start, end }: Range, message: Message): void {
    this.faults.push({ kind, start, end, message });
  }
}

type ParsedPair = Yaml.Pair<Yaml.ParsedNode | null, Yaml.ParsedNode | null>;

function emptyScalar(at: number): ScalarNode {
  return { kind: 'scalar', value: null, typed: '', style: 'plain', start: at, end: at };
}
