import { frontmatterOf } from '../../syntax/frontmatter';
import { bodyStartOf, markdownOf } from '../../syntax/markdown';
import { skillDocument } from '../../syntax/skill';
import { perFile, type SourceFile } from '../../files/source-file';

const COMMENT =
  /(?:<!--\s{0,80}|(?<!\S)(#)[ \t]{0,80})preamble-disable(-next-line)?(?!-?\w)((?:(?!-->)[^\r\n]){0,1000})/gi;
const EVERY = '*';

/** Says whether a comment in the file switches a rule off at an offset. */
export const disabledBy = perFile((file) => {
  const disabled = new Set(/preamble-disable/i.test(file.text) ? directivesOf(file) : []);
  return (rule: string, offset: number): boolean =>
    disabled.size > 0 &&
    [EVERY, ...linesOf(file, offset)].some(
      (line) => disabled.has(`${line} ${rule}`) || disabled.has(`${line} ${EVERY}`),
    );
});

/** Each is a line and a rule, and either may be `EVERY`. */
function directivesOf(file: SourceFile): string[] {
  const isData = /\.(?:ya?ml|toml)$/i.test(file.path);
  const yamlEnd = isData ? file.text.length : (frontmatterOf(file)?.yaml.end ?? 0);
  return [...file.text.matchAll(COMMENT)].flatMap((match) => {
    const [whole, hash, nextLine, rest = ''] = match;
    const isExample = (): boolean =>
      !isData && match.index >= bodyStartOf(file) && !!markdownOf(file).codeAt(match.index);
    if (hash ? match.index >= yamlEnd : isExample()) return [];
    // What follows `--` is the author's reason.
    const [names = ''] = rest.split(/(?:^|\s)--/);
    const rules = names
      .toLowerCase()
      .split(/[\s,]+/)
      .filter(Boolean);
    const line = nextLine ? file.positionAt(match.index + whole.length).line + 1 : EVERY;
    return (rules.length > 0 ? rules : [EVERY]).map((rule) => `${line} ${rule}`);
  });
}

/** No comment can stand inside a frontmatter value, so one above its key covers all of it. */
function linesOf(file: SourceFile, offset: number): number[] {
  const field = skillDocument(file).fields.find(
    ({ key, value }) => key.start <= offset && offset <= value.end,
  );
  return [offset, field?.key.start ?? offset].map((each) => file.positionAt(each).line);
}
