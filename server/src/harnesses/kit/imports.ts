// What harnesses with `@path` imports have in common.
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import type { Location, Range, SourceFile } from '../../files/source-file';
import { excerpt, joined, msg, type Message } from '../../i18n';
import { changeTo, limitCause, warning, type Cause } from '../../model/cause';
import type { Session } from '../../model/session';
import { describeFault } from '../../model/unreadable';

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

export function missingImport(session: Session, path: string): Message {
  return msg('`{0}` does not exist.', excerpt(paths.display(path, session), 200));
}

export function notImported(at: Location, reason: Message, advice?: Message): Cause {
  return warning('import', at, msg('not import this file'), reason, { advice });
}

/** For an `@word` that is the start of a path with a space in it. `escape` is how the harness lets one be written. */
export function spacedImport(
  { files }: Session,
  file: SourceFile,
  { start, end }: Range,
  escape?: string,
): Cause | undefined {
  const rest = /^(?: [^\s@]+){1,5}/.exec(file.text.slice(end, end + 200))?.[0].split(' ') ?? [];
  const first = file.text.slice(start + 1, end);
  const typed = rest
    .map((_, index) => (first + rest.slice(0, index + 1).join(' ')).replace(/[.,;:)]$/, ''))
    .slice(1)
    .find(
      (path) =>
        paths.extname(path) &&
        files.isFile(paths.resolve(paths.dirname(file.path), path.replaceAll('\\ ', ' '))),
    );
  if (typed === undefined) return undefined;
  const at = file.at({ start, end: start + 1 + typed.length });
  const meant = escape && `@${typed.replaceAll(' ', escape)}`;
  const advice = meant ? msg('Write `{0}`.', meant) : msg('Rename it, so that its path has none.');
  return {
    ...notImported(at, msg('The path of an import ends at the first space.'), advice),
    fixes: meant ? [changeTo(at, meant)] : [],
  };
}

/** For an import of a file past Preamble's own limit, of which the harness's verdict is not known. */
export function tooLargeImport(session: Session, at: Location, path: string): Cause {
  const label = paths.display(path, session);
  const reason = joined(
    msg('Preamble does not follow this import.'),
    describeFault({ fault: 'too-large' }),
  );
  return { ...limitCause(at, reason), related: [{ at: { path, start: 0, end: 0 }, label }] };
}

export function tooManyImports(): Message {
  return msg('Preamble follows imports to at most {0} files.', LIMITS.includedFiles);
}

export function tooManyMentions(): Message {
  return msg('Preamble tries at most {0} `@words` as imports.', LIMITS.mentions);
}
