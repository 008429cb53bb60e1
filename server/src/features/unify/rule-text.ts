// A rule's frontmatter in the words of each harness.
import type { SourceFile } from '../../files/source-file';
import type { Harness } from '../../model/harness';
import { stringOf } from '../../syntax/data';
import { frontmatterOf } from '../../syntax/frontmatter';
import { skillDocument } from '../../syntax/skill';
import { asValue } from '../../syntax/yaml-write';

/** The lines of each field that says when a rule is sent. No globs mean always. */
const SCOPE_FIELDS: Record<string, (globs: readonly string[]) => string[]> = {
  paths: (globs) =>
    globs.length > 0 ? ['paths:', ...globs.map((glob) => `  - ${JSON.stringify(glob)}`)] : [],
  applyTo: (globs) => [`applyTo: ${JSON.stringify(globs.join(',') || '**')}`],
  globs: (globs) => (globs.length > 0 ? [`globs: ${asValue(globs.join(','))}`] : []),
  alwaysApply: (globs) => [`alwaysApply: ${globs.length === 0}`],
};

export function scopeFieldsOf({ otherFields }: Harness): string[] {
  return (otherFields?.rule ?? []).map(({ name }) => name).filter((name) => name in SCOPE_FIELDS);
}

export function scopeFieldsIn(file: SourceFile): string[] {
  return Object.keys(SCOPE_FIELDS).filter((name) => skillDocument(file).field(name));
}

/** Its frontmatter's lines, and the text after it. */
export function splitRule(file: SourceFile): { header: string[]; body: string } {
  const frontmatter = frontmatterOf(file);
  if (!frontmatter?.close || file.text.slice(0, frontmatter.open.start).trim())
    return { header: [], body: file.text };
  const { yaml, bodyStart } = frontmatter;
  const header = file.text.slice(yaml.start, yaml.end).trimEnd().split(/\r?\n/);
  return { header: header.filter(Boolean), body: file.text.slice(bodyStart) };
}

export function descriptionOf(file: SourceFile): string {
  const description = stringOf(skillDocument(file).field('description')?.value) ?? '';
  return description.trim().replace(/\s+/g, ' ');
}

/** The rule with these fields in place of its present scope. Its other fields stay as they are. */
export function withScope(
  file: SourceFile,
  fields: readonly string[],
  globs: readonly string[],
): string {
  const { header, body } = splitRule(file);
  let isScope = false;
  const kept = header.filter((line) => {
    const name = /^([\w-]+)[ \t]*:/.exec(line)?.[1];
    if (name) isScope = name in SCOPE_FIELDS;
    return !isScope || line.startsWith('#');
  });
  const scope = [...new Set(fields)].flatMap((name) => SCOPE_FIELDS[name]?.(globs) ?? []);
  const lines = [...kept, ...scope];
  return lines.length > 0 ? ['---', ...lines, '---', body].join(file.eol) : body.trimStart();
}
