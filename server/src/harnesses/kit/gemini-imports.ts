// Expands the `@path` imports of one instruction file as Gemini CLI and its forks do.
import type { ReadFault } from '../../files/disk';
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import { BOM, type Range, type SourceFile } from '../../files/source-file';
import { excerpt, msg, type Message } from '../../i18n';
import type { Part } from '../../model/assembly';
import { limitCause, warning, type Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { filePart } from '../../model/parts';
import { mayInclude, type Session } from '../../model/session';
import { describeFault, garbling } from '../../model/unreadable';
import { bodyFrom } from './entries';
import {
  isPathLike,
  LONGEST_IMPORT,
  missingImport,
  notImported,
  spacedImport,
  tooLargeImport,
  tooManyMentions,
} from './imports';

const DEPTH = 5;
const OUTSIDE = 'Path traversal attempt';

interface Mention extends Range {
  readonly target: string;
}

/** Where the forks have parted ways. */
export interface Dialect {
  /** The stretches in which an `@word` is no import, in order. */
  codeOf(file: SourceFile): readonly Range[];
  /** Whether a word that names no file stays as it is. */
  readonly keepsMissing?: boolean;
}

interface Failure {
  /** What it writes in the word's place. */
  readonly message: string;
  readonly reason: Message;
  /** The file, if the failure is Preamble's and not the harness's. */
  readonly tooLarge?: string;
}

export class Expansion {
  readonly causes: Cause[] = [];
  /** Files that lie too deep. */
  readonly lost: Part[] = [];

  private filesLeft: number = LIMITS.includedFiles;
  private mentionsLeft: number = LIMITS.mentions;
  private lengthLeft: number = LIMITS.expandedLength;

  /** No import may leave `root`. */
  constructor(
    private readonly session: Session,
    private readonly root: string,
    private readonly dialect: Dialect,
  ) {}

  /** Each import in its place. A file is refused only below itself, so it can come twice. */
  tree(file: SourceFile, above: readonly string[] = []): MappedText {
    const pieces: (MappedText | string)[] = [file.hasBom ? BOM : ''];
    let kept = 0;
    for (const mention of this.importsOf(file)) {
      const text =
        above.length < DEPTH ? this.replace(file, mention, above) : this.tooDeep(file, mention);
      if (!text) continue;
      pieces.push(MappedText.of(file, { start: kept, end: mention.start }), text);
      kept = mention.end;
    }
    return MappedText.join([...pieces, bodyFrom(file, kept)]);
  }

  /** `importFormat: flat`: each file whole and once, last import first, and no word replaced. */
  flat(top: SourceFile): MappedText {
    const blocks: MappedText[] = [];
    const seen = new Set<string>();
    const add = (file: SourceFile, label: string, depth: number): void => {
      seen.add(label);
      const [open, close] = [`--- File: ${label} ---\n`, `\n--- End of File: ${label} ---`];
      blocks.push(MappedText.join([open, MappedText.of(file).trim(), close]));
      for (const mention of this.importsOf(file).toReversed()) {
        const found = this.open(file, mention);
        if ('message' in found) this.passOver(file, mention, found);
        else if (!seen.has(found.path) && this.admits(file, mention, found, depth)) {
          add(found, found.path, depth + 1);
        }
      }
    };
    add(top, paths.dirname(top.path), 0);
    return MappedText.join(blocks, '\n\n');
  }

  private importsOf(file: SourceFile): Mention[] {
    const mentions = mentionsOf(file, this.dialect);
    const tried = mentions.slice(0, Math.max(0, this.mentionsLeft));
    const untried = this.mentionsLeft < 0 ? undefined : mentions[tried.length];
    this.mentionsLeft -= mentions.length;
    if (untried) this.causes.push(limitCause(file.at(untried), tooManyMentions()));
    return tried.filter((mention) => {
      const { target, start } = mention;
      if (target.startsWith('~/')) {
        this.leaveOut(file, mention, msg('It lies outside the project.'));
      } else if (!/^[a-z./]/i.test(target)) {
        const reason = msg('A path must start with an ASCII letter, `.` or `/`.');
        if (!('message' in this.open(file, mention))) this.leaveOut(file, mention, reason);
      } else if (start === 0 && file.hasBom) {
        this.leaveOut(file, mention, msg('An invisible byte order mark (BOM) stands before it.'));
      } else {
        return true;
      }
      return false;
    });
  }

  private replace(
    file: SourceFile,
    mention: Mention,
    above: readonly string[],
  ): MappedText | undefined {
    const { target } = mention;
    const comment = (text: string): MappedText =>
      MappedText.standingFor(`<!-- ${text} -->`, file.at(mention));
    const found = this.open(file, mention);
    if ('message' in found) {
      if (found.tooLarge) return this.passOver(file, mention, found);
      const isKept = this.dialect.keepsMissing && found.message.startsWith('ENOENT');
      const spaced = spacedImport(this.session, file, mention);
      if (spaced) this.causes.push(spaced);
      else if (isKept) this.leaveOut(file, mention, found.reason);
      else if (isMarkdown(file)) this.causes.push(mangled(file, mention, found.reason));
      if (isKept) return undefined;
      return comment(`Import failed: ${target} - ${found.message}`);
    }
    if (above.includes(found.path)) return comment(`File already processed: ${target}`);
    if (!this.admits(file, mention, found, above.length)) return undefined;
    const inner = this.tree(found, [...above, found.path]);
    const [open, close] = [`Imported from: ${target}`, `End of import from: ${target}`];
    return MappedText.join([comment(open), inner, comment(close)], '\n');
  }

  private open(file: SourceFile, { target }: Mention): SourceFile | Failure {
    const { files } = this.session;
    const path = paths.resolve(paths.dirname(file.path), target);
    const missing = {
      message: `ENOENT: no such file or directory, access '${path}'`,
      reason: missingImport(this.session, path),
    };
    if (target.length > LONGEST_IMPORT) return missing;
    const isInside =
      !/^(?:file|https?):\/\/|\0/.test(target) &&
      paths.isWithin(files.identity(this.root), files.identity(path)) &&
      mayInclude(this.session, file.path, path);
    if (!isInside) return { message: OUTSIDE, reason: msg('It lies outside the project.') };
    const found = files.read(path);
    if (!found.fault) return found;
    const reason = describeFault(found);
    if (found.fault === 'too-large') return { ...missing, reason, tooLarge: path };
    const messages: Partial<Record<ReadFault['fault'], string>> = {
      'link-loop': OUTSIDE,
      folder: 'EISDIR: illegal operation on a directory, read',
      unreadable: `EACCES: permission denied, open '${path}'`,
    };
    const message = messages[found.fault];
    if (message) return { message, reason };
    if (paths.ancestors(path).slice(1).some(files.isFile.bind(files))) {
      return { ...missing, message: `ENOTDIR: not a directory, access '${path}'` };
    }
    return found.fault === 'missing' ? missing : { ...missing, reason };
  }

  private admits(file: SourceFile, mention: Mention, found: SourceFile, depth: number): boolean {
    const wasSpent = this.filesLeft < 0;
    this.lengthLeft -= found.text.length;
    this.filesLeft = this.lengthLeft < 0 || depth > LIMITS.includeDepth ? -1 : this.filesLeft - 1;
    if (this.filesLeft >= 0) {
      this.causes.push(...garbling(found));
      return true;
    }
    const reason = msg(
      'Preamble follows imports to at most {0} files, {1} characters and {2} levels.',
      LIMITS.includedFiles,
      LIMITS.expandedLength,
      LIMITS.includeDepth,
    );
    if (!wasSpent) this.causes.push(limitCause(file.at(mention), reason));
    return false;
  }

  private tooDeep(file: SourceFile, mention: Mention): undefined {
    const reason = msg('Imports are followed only {0} levels deep.', DEPTH);
    this.leaveOut(file, mention, reason);
    const found = this.open(file, mention);
    if ('message' in found) return;
    const decidedBy = { at: file.at(mention), label: paths.display(file.path, this.session) };
    const part = filePart(this.session, found);
    this.lost.push({ ...part, status: 'omitted', reason, decidedBy, causes: [] });
  }

  private passOver(file: SourceFile, mention: Mention, { tooLarge, reason }: Failure): undefined {
    if (tooLarge) this.causes.push(tooLargeImport(this.session, file.at(mention), tooLarge));
    else this.leaveOut(file, mention, reason);
  }

  /** For a word that is sent as it stands, which is a loss only if it was meant as a path. */
  private leaveOut(file: SourceFile, mention: Mention, reason: Message): void {
    if (!isPathLike(mention.target) || !isMarkdown(file)) return;
    this.causes.push(notImported(file.at(mention), reason));
  }
}

/** In source code that was imported, backticks are no remedy. */
function isMarkdown({ path }: SourceFile): boolean {
  return /^(?:\.md[xc]?|\.markdown|\.txt|)$/i.test(paths.extname(path));
}

/** Every one, also those that are left alone for their first character. */
function mentionsOf(file: SourceFile, { codeOf }: Dialect): Mention[] {
  const { text } = file;
  if (!text.includes('@')) return [];
  const code = codeOf(file);
  let next = 0;
  return [...text.matchAll(/(?<![^ \t\r\n])@([^ \t\r\n]+)/g)].flatMap((match) => {
    const { 0: word, 1: target = '', index: start } = match;
    while ((code[next]?.end ?? Infinity) <= start) next++;
    const isCode = (code[next]?.start ?? Infinity) <= start;
    return isCode ? [] : [{ target, start, end: start + word.length }];
  });
}

/** For a word that an error comment replaces. `reason` is given only if it was meant as a path. */
function mangled(file: SourceFile, mention: Mention, reason: Message): Cause {
  const { target } = mention;
  const effect = msg('replace `@{0}` with an import error', excerpt(target));
  const say = (why: Message, advice: Message): Cause =>
    warning('import', file.at(mention), effect, why, { advice });
  if (/\.[a-z]+[^\w/-]+$/i.test(target.slice(-40))) {
    return say(
      reason,
      msg('Put a space after the path, or put it in backticks if it is no import.'),
    );
  }
  return isPathLike(target)
    ? say(reason, msg('Correct the path, or put it in backticks if it is no import.'))
    : say(
        msg('Any `@word` outside backticks is taken for the path of a file.'),
        msg('Put it in backticks.'),
      );
}
