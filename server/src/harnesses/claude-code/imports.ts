// Where an `@path` leads, and why one that was meant as an import brings nothing in.
import * as paths from '../../files/paths';
import { expandPath, isAbsent } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { excerpt, msg, type Message } from '../../i18n';
import type { Cause } from '../../model/cause';
import { mayInclude, type Session } from '../../model/session';
import { describeFault } from '../../model/unreadable';
import { isPathLike, missingImport, notImported, spacedImport } from '../kit/imports';
import { bodyOf, type Mention } from './markdown';

export const IMPORT_DEPTH = 4;

const TEXT_EXTENSIONS = new Set(
  `md txt text json yaml yml toml xml csv html htm css scss sass less js ts tsx jsx mjs cjs mts cts
  py pyi pyw rb erb rake go rs java kt kts scala c cpp cc cxx h hpp hxx cs swift sh bash zsh fish
  ps1 bat cmd env ini cfg conf config properties sql graphql gql proto vue svelte astro ejs hbs pug
  jade php pl pm lua r dart ex exs erl hrl clj cljs cljc edn hs lhs elm ml mli f f90 f95 for cmake
  make makefile gradle sbt rst adoc asciidoc org tex latex lock log diff patch`.split(/\s+/),
);

const IMPORTABLE_START = /^(?:[\w.-]|~\/|\/.)/;

export interface Import {
  readonly from: SourceFile;
  readonly mention: Mention;
  readonly path: string;
}

/** Relative paths start at the real folder of the importing file. */
export function importsOf(session: Session, from: SourceFile): Import[] {
  const folder = paths.dirname(session.files.realPath(from.path));
  return bodyOf(from)
    .mentions.map((mention) => ({
      from,
      mention,
      path: expandPath(mention.target, folder, session.home),
    }))
    .filter(({ path }) => mayInclude(session, from.path, path));
}

export function isImportable({ files }: Session, { mention, path }: Import): boolean {
  return IMPORTABLE_START.test(mention.target) && hasTextExtension(path) && files.isFile(path);
}

/** The files that these would bring in, by identity, were every import approved. */
export function importedBy(session: Session, starts: readonly SourceFile[]): Set<string> {
  const { files } = session;
  const reached = new Set<string>();
  let level = starts;
  for (let depth = 0; depth < IMPORT_DEPTH; depth++) {
    level = level
      .flatMap((file) => importsOf(session, file))
      .flatMap((link) => {
        const identity = files.identity(link.path);
        if (reached.has(identity) || !isImportable(session, link)) return [];
        reached.add(identity);
        return files.tryRead(link.path) ?? [];
      });
  }
  return reached;
}

/** For a mention that is not `isImportable`. Most are names of people or packages, and no fault. */
export function failureOf(session: Session, link: Import): Cause[] {
  const { files } = session;
  const { target } = link.mention;
  const shown = excerpt(target);
  const [, name = '', tail] = /^(.*?\.[a-z]+)([^\w./-].*)$/i.exec(target) ?? [];
  if (tail && files.isFile(link.path.slice(0, -tail.length))) {
    const reason = msg('The text after `{0}` is read as part of the path.', excerpt(name));
    return importCause(link, reason, msg('Put a space after the path.'));
  }
  const [afterHash] =
    /^#(?:[^\s\\]|\\ )*\w/.exec(link.from.text.slice(link.mention.end, link.mention.end + 200)) ??
    [];
  if (afterHash && files.isFile(link.path + afterHash.replaceAll('\\ ', ' '))) {
    const reason = msg('The path of an import ends at the first `#`.');
    return importCause(link, reason, msg('Rename it, so that its path has none.'));
  }
  const spaced = link.mention.isProse && spacedImport(session, link.from, link.mention, '\\ ');
  if (spaced) return [spaced];
  if (!isPathLike(target)) return [];
  if (files.isFile(link.path)) {
    return hasTextExtension(link.path)
      ? importCause(
          link,
          msg('A path must start with an ASCII letter or digit, `.`, `~` or `/`.'),
          msg('Write `@./{0}`.', shown),
        )
      : importCause(link, msg('`{0}` files are never imported.', paths.extname(link.path)));
  }
  const advice = msg('Correct the path, or put it in backticks if it is no import.');
  const fault = files.read(link.path);
  if (!fault.fault) return [];
  const reason =
    fault.fault === 'missing' ? missingImport(session, link.path) : describeFault(fault);
  return importCause(link, reason, isAbsent(fault) ? advice : undefined);
}

/** None for a mention in code or in a file that is not Markdown, where nobody means an import. */
export function importCause({ from, mention }: Import, reason: Message, advice?: Message): Cause[] {
  if (!mention.isProse || paths.extname(from.path).toLowerCase() !== '.md') return [];
  return [notImported(from.at(mention), reason, advice)];
}

export function hasTextExtension(path: string): boolean {
  const extension = paths.extname(path).toLowerCase();
  return extension === '' || TEXT_EXTENSIONS.has(extension.slice(1));
}
