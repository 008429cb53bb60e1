/** A text, with a piece of it repeated where size is the point; or a link; or a text in UTF-16; or one that was another in git. */
export type ExampleFile =
  | string
  | readonly (string | { readonly repeat: string; readonly times: number })[]
  | { readonly symlink: string }
  | { readonly utf16: string }
  | { readonly committed: string; readonly now: string };

/**
 * A whole project by path, where `~/` is the home. A path with `{1..N}` stands for N files, and
 * `{n}` in their text for each one's number.
 */
export type ExampleFiles = Readonly<Record<string, ExampleFile>>;

/** The tests hold that the rule reports `bad`, and that no rule reports `good`. */
export interface Example {
  readonly bad: ExampleFiles;
  readonly good: ExampleFiles;
}

export function inFile(
  path: string,
  bad: ExampleFile,
  good: ExampleFile,
  beside: ExampleFiles = {},
): Example {
  return { bad: { ...beside, [path]: bad }, good: { ...beside, [path]: good } };
}

export const TIDES = '.agents/skills/tides/SKILL.md';
export const TIDES_NAME = 'name: tides';
export const TIDES_DESCRIPTION = 'description: Use when asked for tide times.';

export function withFields(...fields: string[]): string {
  return ['---', ...fields, '---\n'].join('\n');
}

export const TIDES_SKILL = withFields(TIDES_NAME, TIDES_DESCRIPTION);

/** A skill with these fields, against a sound one. */
export function inSkill(...fields: string[]): Example {
  return inFile(TIDES, withFields(...fields), TIDES_SKILL);
}

export function inDescription(bad: string, good: string): Example {
  const skill = (text: string): string => withFields(TIDES_NAME, `description: ${text}`);
  return inFile(TIDES, skill(bad), skill(good));
}

/** Instructions of 25 bytes a line. */
export function lines(times: number): ExampleFile {
  return [{ repeat: 'Keep every change small.\n', times }];
}

/** As the docs and `explain` show them. */
export function exampleText(files: ExampleFiles): string {
  return Object.entries(files)
    .map(([path, file]) => shown(path, file).trimEnd())
    .join('\n\n')
    .replace(/\p{Cf}/gu, (mark) => `<U+${mark.codePointAt(0)?.toString(16).toUpperCase()}>`);
}

function shown(path: string, file: ExampleFile): string {
  if (typeof file === 'string') return `── ${path}\n${file}`;
  if ('symlink' in file) return `── ${path} → ${file.symlink}`;
  if ('utf16' in file) return shown(`${path} (UTF-16)`, file.utf16);
  if ('committed' in file)
    return `${shown(`${path} (in git)`, file.committed)}\n\n${shown(path, file.now)}`;
  const pieces = file.map((piece) =>
    typeof piece === 'string'
      ? piece
      : piece.repeat.replace(/^(\s*)([^]*?)(\s*)$/, `$1⟨$2 × ${piece.times}⟩$3`),
  );
  return shown(path, pieces.join(''));
}
