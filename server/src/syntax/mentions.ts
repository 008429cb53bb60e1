// What a text names: paths, scripts and the skills, commands or subagents to call on.
import { perFile, type Range, type SourceFile } from '../files/source-file';
import { relativeLinksOf } from './links';
import { bodyStartOf, markdownOf } from './markdown';
import { skillDocument } from './skill';

export interface PathMention extends Range {
  readonly path: string;
  readonly isLink: boolean;
}

export interface NameMention extends Range {
  readonly name: string;
  /** `/` or `$`; in frontmatter, none. */
  readonly sign: string;
}

export interface ScriptMention extends Range {
  readonly runner: 'package' | 'make';
  readonly name: string;
  /** The package or folder that the command picks. */
  readonly within?: string;
}

const PATH_SPAN = /`((?=[^`\s]*[/.])[\p{L}\p{N}_.@][\p{L}\p{N}_./@-]{2,200})(?::\d[\d-]*)?`/gu;
const NAME =
  /([/$])(?<=(?:^|[\s`(*（，：]).)([a-z][a-z\d-]{1,63}(?::[a-z][a-z\d-]{0,63}){0,2})(?=$|[\s`),;*，。）]|[.:](?:\s|$))/gm;
// A pattern that opens with a look behind is tried at every character, so these look back later.
const COMMAND =
  /(npm|pnpm|yarn|bun|make)(?<=(?:^|`|&& |; |\$ )[ \t]{0,16}\1) ([^\n`#&;|]{1,200})/gm;
const SHELL_FENCE = /^\s*(?:`{3,}|~{3,})[ \t]*(?:|sh|bash|zsh|shell|console|powershell)\s*\n/i;
const SELECTOR = /^(?:--filter|-F|--workspace|-w|--prefix|-C|--dir|--cwd|workspace)(?:=(.+))?$/;

/** In links and code spans, those in fences included: `isInFence` tells. */
export const pathMentionsOf = perFile((file): PathMention[] => {
  const from = bodyStartOf(file);
  const mentions = relativeLinksOf(file).map(({ path, start, end }) => ({
    path,
    start,
    end,
    isLink: true,
  }));
  for (const { 1: path = '', index } of file.text.matchAll(PATH_SPAN)) {
    if (index >= from)
      mentions.push({ path, start: index + 1, end: index + 1 + path.length, isLink: false });
  }
  return mentions;
});

/** The range is that of the name, without its sign. */
export const nameMentionsOf = perFile((file): NameMention[] =>
  [...file.text.matchAll(NAME)].map(({ 1: sign = '', 2: name = '', index }) => ({
    sign,
    name,
    start: index + 1,
    end: index + 1 + name.length,
  })),
);

/** The names under a subagent's `skills`. */
export function preloadedSkillsOf(file: SourceFile): NameMention[] {
  const value = skillDocument(file).field('skills')?.value;
  const typed = value
    ? file.text
        .slice(value.start, value.end)
        .replace(/#.*/g, (comment) => ' '.repeat(comment.length))
    : '';
  return [...typed.matchAll(/[\p{L}\p{N}][\p{L}\p{N}_.:/-]*/gu)].map(({ 0: name, index }) => {
    const start = (value?.start ?? 0) + index;
    return { name, sign: '', start, end: start + name.length };
  });
}

/** Whether it stands in a code span or a block of shell. */
export function isCommandAt(file: SourceFile, offset: number): boolean {
  const code = markdownOf(file).codeAt(offset);
  return (
    code?.kind === 'span' ||
    (code?.kind === 'fence' && SHELL_FENCE.test(file.text.slice(code.start, code.start + 80)))
  );
}

/** In prose too: `isCommandAt` tells. */
export function scriptMentionsOf({ text }: SourceFile): ScriptMention[] {
  return [...text.matchAll(COMMAND)].flatMap(
    ({ 0: whole, 1: program, 2: rest = '', index }): ScriptMention[] => {
      const words = [...rest.matchAll(/\S+/g)];
      let [within, isRun] = [undefined as string | undefined, program === 'make'];
      for (let word; (word = words.shift());) {
        const [name] = word;
        const selector = name === '-w' && program !== 'npm' ? null : SELECTOR.exec(name);
        if (selector) within = selector[1] ?? words.shift()?.[0];
        else if (name === '-f' || name === '--if-present') return [];
        else if (/^run(?:-script)?$/.test(name) && !isRun) isRun = true;
        else if (!/^-|=/.test(name)) {
          // Without `run`, the word may be a command of the program, or another program.
          const isScript = isRun || (program !== 'npm' && name.includes(':'));
          if (!isScript || !/^[a-z][\w:-]*[a-z\d]$/i.test(name) || rest.includes('--if-present'))
            return [];
          const after = /(?:--workspace[ =]|-w |--prefix )(\S+)/.exec(
            rest.slice(word.index).split(' -- ')[0] ?? '',
          );
          const start = index + whole.length - rest.length + word.index;
          const runner = program === 'make' ? 'make' : 'package';
          return [
            {
              runner,
              name,
              within: within ?? (program === 'npm' ? after?.[1] : undefined),
              start,
              end: start + name.length,
            },
          ];
        }
      }
      return [];
    },
  );
}

const NOT_A_CLAIM =
  /\b(?:e\.g|for (?:example|instance)|examples?|such as|like|creates?|creating|generate[sd]?|writes?|saves?|new|removed|deleted|renamed|moved|replace[sd]|retired|no longer|legacy|former(?:ly)?|previously|old|deprecated|used to|never|no|not|don't|instead of|if|optional(?:ly)?|would|planned)\b|例如|比如|示例|创建|新建|生成|保存|写入|删除|移除|废弃|不再|不要|不存在|没有|如果|旧/i;

/** Whether the words around it make it an example, a wish or a thing of the past. */
export function isHedged(file: SourceFile, { start, end }: Range): boolean {
  const line = file.lineAt(start);
  const prose = (from: number, to: number): string =>
    file.text.slice(from, to).replace(/`[^`\s]*`/g, '');
  const before =
    prose(Math.max(line.start, start - 120), start)
      .split(/(?<!e\.g)\. |。/)
      .at(-1) ?? '';
  const [after = ''] = prose(end + 1, Math.min(line.end, end + 60)).split(/\. |。/);
  return (
    NOT_A_CLAIM.test(before) ||
    /\b(?:removed|deleted|gone|no longer|if (?:it|pres|avail|one)|exists?|optional|gitignored|generated)\b|已删除|已移除|不存在/i.test(
      after,
    )
  );
}
