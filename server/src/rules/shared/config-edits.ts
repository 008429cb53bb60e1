// Edits of `preamble.yaml` that leave the rest of it as it is.
import { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { fileOf, type SourceFile } from '../../files/source-file';
import { appending, inserting, type Fix, type TextEdit } from '../../model/cause';
import { fieldOf, itemsOf, type DataNode } from '../../syntax/data';
import { parseYaml } from '../../syntax/yaml';
import type { RuleContext } from '../rule';

export interface ConfigFile {
  readonly file: SourceFile;
  readonly top?: DataNode;
}

/** A quoted glob that matches this file alone. */
export function globOf(root: string, path: string): string {
  return JSON.stringify(paths.relativePosix(root, path).replace(/[*?[\]{}()!]/g, '\\$&'));
}

/** One that does not exist yet is empty. Nothing where an edit could not be placed. */
export function editableConfig(files: Files, path: string): ConfigFile | undefined {
  const file = files.tryRead(path) ?? fileOf(path, '');
  const { root: top, faults } = parseYaml(file.text);
  return faults.length > 0 || file.text[top?.start ?? 0] === '{' ? undefined : { file, top };
}

/** The fix that adds the file to a list of globs in the config, if it can be made. */
export function namingInConfig(context: RuleContext, key: string, title: string): Fix[] {
  const { files, path, root, configPath } = context;
  const config = paths.isWithin(root, path) && editableConfig(files, configPath);
  return config ? [{ title, safe: false, edits: [withGlob(config, key, globOf(root, path))] }] : [];
}

function withGlob({ file, top }: ConfigFile, key: string, glob: string): TextEdit {
  const { text, eol } = file;
  const field = fieldOf(top, key);
  if (!field) return withKey(file, `${key}: [${glob}]`);
  const { value } = field;
  const [first] = itemsOf(value);
  if (first && text[value.start] === '[') return inserting(file, first.start, `${glob}, `);
  if (first) {
    const indent = text.slice(file.lineAt(value.start).start, value.start);
    return inserting(file, value.start, `- ${glob}${eol}${indent}`);
  }
  const only = value.kind === 'scalar' && value.typed ? `${JSON.stringify(value.typed)}, ` : '';
  const end = Math.max(value.end, field.key.end + 1);
  return { path: file.path, start: field.key.start, end, text: `${key}: [${only}${glob}]` };
}

/** Adds a key with its value at the end. */
export function withKey(file: SourceFile, entry: string): TextEdit {
  return file.text ? appending(file, [entry]) : inserting(file, 0, entry + file.eol);
}
