// Names in source code of any language, told by the look of their lines alone.

/** More alternatives than this would make too large a pattern. */
const NAMES_PER_PATTERN = 2_000;
const REACH = 120;
const COMMENT = /^\s*(?:\/?\*|--\s)|(?:^|\s)(?:\/\/|#+\s)/;
const DECLARED =
  /\b(?:function\*?|func(?: \([^)]*\))?|fn|fun|def|class|struct|enum|interface|trait|type|const|let|var|val|static|define) +$/;
/** A field or a variable with its type or value, or a method with its body. */
const MEMBER = /^(?:\??:|\s+:?=|\s+[\w*[\].]+\s*(?:$|\/\/|`)|\(.*\).*\{\s*$)/;
const BEFORE_MEMBER =
  /^\s*(?:(?:pub|public|private|protected|readonly|async|final) [\w<>[\], ]*|self\.|this\.)?$/;

export interface Use {
  readonly name: string;
  readonly isDefinition: boolean;
}

/** Looks for a set of names, which may shrink between searches. */
export class NameSearch {
  private patterns: RegExp[] = [];
  private compiled = Infinity;

  /** Each is made of letters, digits and underscores. */
  constructor(private readonly names: ReadonlySet<string>) {}

  /** Outside comments. */
  *usesIn(text: string): Generator<Use> {
    if (this.names.size * 2 < this.compiled) this.compile();
    for (const pattern of this.patterns) {
      for (const { 0: name, index } of text.matchAll(pattern)) {
        if (!this.names.has(name)) continue;
        const before =
          text
            .slice(Math.max(0, index - REACH), index)
            .split('\n')
            .at(-1) ?? '';
        const [after = ''] = text
          .slice(index + name.length, index + name.length + REACH)
          .split('\n');
        if (COMMENT.test(before)) continue;
        yield {
          name,
          isDefinition: DECLARED.test(before) || (BEFORE_MEMBER.test(before) && MEMBER.test(after)),
        };
      }
    }
  }

  private compile(): void {
    const names = [...this.names].sort();
    this.compiled = names.length;
    this.patterns = [];
    while (names.length > 0)
      this.patterns.push(
        new RegExp(`\\b(?:${names.splice(0, NAMES_PER_PATTERN).join('|')})\\b`, 'g'),
      );
  }
}
