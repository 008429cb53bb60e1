import { lastAtOrBefore, perFile, type Range, type SourceFile } from '../../files/source-file';
import { bodyStartOf, markdownOf } from '../markdown';

/** An indented block counts as a fence. Code in a comment counts as code. */
export type Place = 'prose' | 'span' | 'fence' | 'comment' | 'frontmatter';

/** How sure it is that the text means a real thing of that kind, from least to most. */
export const Certainty = { none: 0, doubtful: 1, possible: 2, likely: 3, certain: 4 } as const;
export type Certainty = (typeof Certainty)[keyof typeof Certainty];

const HEDGE_BEFORE =
  /\b(?:e\.g|for (?:example|instance)|examples?|such as|like|creates?|creating|generate[sd]?|writes?|saves?|new|removed|deleted|renamed|moved|replace[sd]|retired|no longer|legacy|former(?:ly)?|previously|old|deprecated|used to|never|no|not|don't|instead of|if|optional(?:ly)?|would|planned)\b|例如|比如|示例|创建|新建|生成|保存|写入|删除|移除|废弃|不再|不要|不存在|没有|如果|旧/i;
const HEDGE_AFTER =
  /\b(?:removed|deleted|gone|no longer|if (?:it|pres|avail|one)|exists?|optional|gitignored|generated)\b|已删除|已移除|不存在/i;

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

  /** Whether its sentence makes it an example, a wish or a thing of the past, which need not exist. */
  get isHedged(): boolean {
    const { file, start, end } = this;
    const line = file.lineAt(start);
    const prose = (from: number, to: number): string =>
      file.text.slice(from, to).replace(/`[^`\s]*`/g, '');
    const before = prose(Math.max(line.start, start - 120), start).split(/(?<!e\.g)\. |。/);
    const [after = ''] = prose(end + 1, Math.min(line.end, end + 60)).split(/\. |。/);
    return HEDGE_BEFORE.test(before.at(-1) ?? '') || HEDGE_AFTER.test(after);
  }

  protected atMost(most: Certainty): Certainty {
    return Math.min(this.wording, most) as Certainty;
  }
}
