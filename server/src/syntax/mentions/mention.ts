import { lastAtOrBefore, perFile, type Range, type SourceFile } from '../../files/source-file';
import { bodyStartOf, markdownOf } from '../markdown';
import { Sentence } from './sentence';

/** An indented block counts as a fence. Code in a comment counts as code. */
export type Place = 'prose' | 'span' | 'fence' | 'comment' | 'frontmatter';

/** How sure it is that the text means a real thing of that kind, from least to most. */
export const Certainty = { none: 0, doubtful: 1, possible: 2, likely: 3, certain: 4 } as const;
export type Certainty = (typeof Certainty)[keyof typeof Certainty];

const SHELL_FENCE = /^[\s>]*(?:`{3,}|~{3,})[ \t]*(?:|sh|bash|zsh|shell|console|powershell)\s*\n/i;

const commentMarksOf = perFile(({ text }) => [...text.matchAll(/<!(?=--)|-->/g)]);

/** `place` and `certainty` parse the file's Markdown, the dearest step of a check: ask them last. */
export class Mention implements Range {
  constructor(
    protected readonly file: SourceFile,
    /** The path or the name, without escapes. */
    readonly target: string,
    readonly start: number,
    readonly end = start + target.length,
  ) {}

  get place(): Place {
    const { file, start } = this;
    if (start < bodyStartOf(file)) return 'frontmatter';
    const code = markdownOf(file).codeAt(start);
    if (code) return code.kind === 'span' ? 'span' : 'fence';
    const marks = commentMarksOf(file);
    const last = marks[lastAtOrBefore(marks, start, ({ index }) => index)];
    return last?.[0] === '<!' ? 'comment' : 'prose';
  }

  /** The certainty by its words alone. Its place can only lower that. */
  get wording(): Certainty {
    return Certainty.certain;
  }

  get certainty(): Certainty {
    return this.wording;
  }

  /** What the words around it say of it. */
  get words(): Sentence {
    return new Sentence(this.file, this);
  }

  /** Whether its sentence makes it an example, a wish or a thing of the past, which need not exist. */
  get isHedged(): boolean {
    return this.words.isHedged;
  }

  /** Whether it is in a block of commands, or one that names no language. */
  protected get isInShell(): boolean {
    const { kind, start = 0 } = markdownOf(this.file).codeAt(this.start) ?? {};
    return kind === 'fence' && SHELL_FENCE.test(this.file.text.slice(start, start + 80));
  }

  protected atMost(most: Certainty): Certainty {
    return Math.min(this.wording, most) as Certainty;
  }
}
