import { cached } from '../../cached';
import type { ReadFault } from '../../files/disk';
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { isAbsent } from '../../files/search';
import { perFile, type SourceFile } from '../../files/source-file';
import { msg, type Message } from '../../i18n';
import { limitCause, type Outcome } from '../../model/cause';
import type { Session } from '../../model/session';
import { unreadableCause } from '../../model/unreadable';
import type { DataDocument, DataNode } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { Layers, type Layer } from './layers';
import { Notes } from './notes';
import { misfitsOf, type Shapes } from './shapes';

/** How a harness reads one of its config files. Make each once: results are cached by it. */
export interface SettingsFormat {
  parse(file: SourceFile): DataDocument;
  readonly shapes?: Shapes;
  /** What it does about a fault, for which it ignores the file. By default it refuses to start. */
  outcome?(): Outcome;
  /** What it takes for no file at all. By default a folder, and nothing. */
  readonly passesOver?: readonly ReadFault['fault'][];
}

const readerOf = cached((format: SettingsFormat) =>
  perFile((file) => checked(format.parse(file), format.shapes ?? {})),
);

/** The config files of one start, with all that is wrong with them. */
export class Settings extends Layers {
  constructor(
    protected readonly session: Session,
    private readonly format: SettingsFormat,
    readonly notes = new Notes(),
  ) {
    super();
  }

  /** Lays these files over the earlier ones. */
  load(...files: string[]): this {
    this.layers.push(...files.flatMap((path) => this.read(path)));
    return this;
  }

  /** A file's layer, unless it is absent or has been read already. */
  read(path: string): Layer[] {
    const { session, format, notes } = this;
    const file = session.files.read(path);
    const isNone = format.passesOver?.some((fault) => fault === file.fault) ?? isAbsent(file);
    if (isNone || notes.configFiles.includes(path)) return [];
    notes.configFiles.push(path);
    const outcome = format.outcome?.();
    if (file.fault) {
      const cause = unreadableCause(path, file);
      if (outcome) notes.causes.push(cause);
      else notes.stop(cause);
      return [];
    }
    const { root, faults } = readerOf(format)(file);
    for (const { kind, message: reason, ...range } of faults) {
      const at = file.at(range);
      if (outcome)
        notes.causes.push({ code: kind === 'limit' ? kind : 'config', at, ...outcome, reason });
      else if (kind === 'limit') notes.stop(limitCause(at, reason));
      else notes.refuse(at, reason);
    }
    const isIgnored = faults.length > 0 && outcome;
    return [{ label: paths.display(path, session), file, root: isIgnored ? undefined : root }];
  }
}

/** With a fault of syntax there is no tree. With one of type there is. */
export function checked({ root, faults }: DataDocument, shapes: Shapes): DataDocument {
  return faults.length > 0 || !root ? { faults } : { root, faults: misfitsOf(root, shapes) };
}

/** For a harness that hands a file to `JSON.parse` as it is. */
export function refusedForBom(file: SourceFile): DataDocument {
  return refusedWhole(file, msg('The JSON starts with a byte order mark (BOM).'));
}

/** For a file that is refused as a whole. */
export function refusedWhole(file: SourceFile, message: Message): DataDocument {
  return { faults: [{ kind: 'syntax', message, ...file.firstLine() }] };
}

/** JSON that must be an object. */
export function asObject(file: SourceFile, document: DataDocument): DataDocument {
  const isOther = document.faults.length === 0 && document.root && document.root.kind !== 'map';
  return isOther ? refusedWhole(file, msg('It must hold one JSON object.')) : document;
}

export function isTrue(value: string | undefined): boolean {
  return /^(?:1|true|yes|on)$/i.test(value?.trim() ?? '');
}

export function isFalse(value: string | undefined): boolean {
  return /^(?:0|false|no|off)$/i.test(value?.trim() ?? '');
}

/** What can be read of a JSON file that the harness writes itself. */
export function jsonAt(files: Files, path: string): DataNode | undefined {
  return parseJson(files.tryRead(path)?.text ?? '{}').root;
}
