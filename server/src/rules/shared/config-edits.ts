// Edits of `preamble.yaml` that leave the rest of it as it is.
import { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { contentOfBuffer, SourceFile } from '../../files/source-file';
import type { DataNode } from '../../syntax/data';
import { parseYaml } from '../../syntax/yaml';

/** A quoted glob that matches this file alone. */
export function globOf(root: string, path: string): string {
  return JSON.stringify(paths.relativePosix(root, path).replace(/[*?[\]{}()!]/g, '\\$&'));
}

/** One that does not exist yet is empty. Nothing where an edit could not be placed. */
export function editableConfig(
  files: Files,
  path: string,
): { file: SourceFile; top?: DataNode } | undefined {
  const file = files.tryRead(path) ?? new SourceFile(path, contentOfBuffer('', undefined));
  const { root: top, faults } = parseYaml(file.text);
  return faults.length > 0 || file.text[top?.start ?? 0] === '{' ? undefined : { file, top };
}
