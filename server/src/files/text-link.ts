import type { Files } from './files';
import * as paths from './paths';

/** What a file leads to that holds only a path, as git writes a link where it cannot make one. */
export function textLinkTarget(files: Files, path: string): string | undefined {
  const file = files.isLink(path) ? undefined : files.tryRead(path);
  const typed = file && file.size <= 256 ? file.text.trim() : '';
  const isPath = /^[^\n@#]*(?:\.\w+$|\/)[^\n]*$/.test(typed) && !paths.isAbsolute(typed);
  const target = isPath && paths.resolve(paths.dirname(path), typed);
  return target && target !== path && files.exists(target) ? typed : undefined;
}
