// What harnesses with `@path` imports have in common.
import * as paths from '../../files/paths';
import type { Location } from '../../files/source-file';
import { excerpt, t } from '../../i18n';
import { warning, type Cause } from '../../model/cause';
import type { Session } from '../../model/session';

/** A longer word is never looked up on disk. */
export const LONGEST_IMPORT = 1024;

/** Without a folder, only these tell a file from a decorator (`@app.patch`) or a domain. */
const PLAIN_FILE = /\.(?:md|mdx|mdc|markdown|txt|rst|adoc|json|ya?ml|toml|[cm]?[jt]sx?|py|sh)$/i;

/** Whether the word after an `@` was meant as a file, and not as a person, package or pattern. */
export function isPathLike(target: string): boolean {
  if (/[*<>{}$]/.test(target)) return false;
  if (/^(?:\.\.?|~)\//.test(target)) return true;
  return target.includes('/') ? /\.[a-z][a-z\d]{0,7}$/i.test(target) : PLAIN_FILE.test(target);
}

export function missingImport(session: Session, path: string): string {
  return t('`{0}` does not exist.', excerpt(paths.display(path, session), 200));
}

export function notImported(at: Location, reason: string, advice?: string): Cause {
  return warning('import', at, t('not import this file'), reason, { advice });
}
