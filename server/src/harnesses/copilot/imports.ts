// `@path` imports. The word stays, and the file follows it in a tag.
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import { BOM, perFile, type Range, type SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import { limitCause, type Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { mayInclude, type Session } from '../../model/session';
import { bodyFrom } from '../kit/entries';
import {
  isPathLike,
  missingImport,
  notImported,
  spacedImport,
  tooLargeImport,
  tooManyImports,
  tooManyMentions,
} from '../kit/imports';

const DEPTH = 8;
const TAG = 'imported_custom_instruction';
/** A fence, a code span to its end or that of the line, or a mention. */
const TOKEN =
  /^[ \t]*(```|~~~)[^]*?(?:^[ \t]*\1.*|(?![^]))|(`+)(?:.*?(?<!`)\2(?!`)|.*)|(?<![\w.+-])@([^\s`]{1,1024})/gm;

const mentionsOf = perFile(({ text, hasBom }): (Range & { target: string })[] =>
  // A BOM hides a fence on the first line.
  [...(text.includes('@') ? ((hasBom ? BOM : '') + text).matchAll(TOKEN) : [])].flatMap(
    ({ 3: word = '', index }) => {
      const start = index - Number(hasBom);
      const target = word.replace(/[.,;:!?"')\]}>]{1,20}$/, '');
      return /[./\\]/.test(target) ? { target, start, end: start + 1 + target.length } : [];
    },
  ),
);

/** The file with its imports, none of which may leave `root`. Faults go to `causes`. */
export function withImports(
  session: Session,
  top: SourceFile,
  root: string,
  causes: Cause[],
): MappedText {
  const { files } = session;
  const seen = new Set([files.identity(top.path)]);
  const expand = (file: SourceFile, depth: number): MappedText => {
    const pieces: (MappedText | string)[] = [];
    let kept = 0;
    const mentions = mentionsOf(file);
    const untried = mentions[LIMITS.mentions];
    if (untried) causes.push(limitCause(file.at(untried), tooManyMentions()));
    for (const mention of mentions.slice(0, LIMITS.mentions)) {
      const { target, end } = mention;
      const path = paths.resolve(paths.dirname(file.path), target);
      const isInside =
        !/^[~/]/.test(target) &&
        paths.isWithin(files.identity(root), files.identity(path)) &&
        mayInclude(session, file.path, path);
      const found = isInside && depth < DEPTH ? files.read(path) : undefined;
      if (found?.fault === 'too-large') {
        causes.push(tooLargeImport(session, file.at(mention), path));
        continue;
      }
      if (!found || found.fault) {
        const reason = !isInside
          ? msg('It lies outside the project.')
          : depth < DEPTH
            ? missingImport(session, path)
            : msg('Imports are followed only {0} levels deep.', DEPTH);
        const isMeant = isPathLike(target) && file.path.endsWith('.md') && !files.isFolder(path);
        const spaced = spacedImport(session, file, mention);
        if (spaced) causes.push(spaced);
        else if (isMeant) causes.push(notImported(file.at(mention), reason));
        continue;
      }
      if (seen.size > LIMITS.includedFiles) {
        causes.push(limitCause(file.at(mention), tooManyImports()));
        break;
      }
      pieces.push(
        MappedText.of(file, { start: kept, end }),
        `\n\n<${TAG} source="${files.realPath(path)}"`,
      );
      kept = end;
      if (seen.size === seen.add(files.identity(path)).size) {
        pieces.push(' skipped="already-loaded" />');
      } else {
        const inner = expand(found, depth + 1);
        pieces.push('>\n', inner.slice(0, inner.text.trimEnd().length), `\n</${TAG}>`);
      }
    }
    return MappedText.join([...pieces, bodyFrom(file, kept)]);
  };
  return expand(top, 0);
}
