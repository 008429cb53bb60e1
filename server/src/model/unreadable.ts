import type { ReadFault } from '../files/disk';
import { LIMITS } from '../files/limits';
import { isUtf16, type SourceFile } from '../files/source-file';
import { msg, type Message } from '../i18n';
import { partsOf, type Assembly, type Part, type PartKind } from './assembly';
import { limitCause, type Cause } from './cause';
import { MappedText } from './mapped-text';

export function describeFault({ fault, code }: ReadFault): Message {
  switch (fault) {
    case 'missing':
      return msg('The file does not exist.');
    case 'folder':
      return msg('It is a folder, not a file.');
    case 'special':
      return msg('It is a pipe, socket or device, which Preamble never opens.');
    case 'broken-link':
      return msg('It is a link that leads nowhere.');
    case 'link-loop':
      return msg('It is a link that leads back to itself (a link loop).');
    case 'misnamed':
      return msg('Its path has a name that is not valid UTF-8, which Preamble cannot open.');
    case 'too-large':
      return msg("It is larger than Preamble's limit of {0} bytes.", LIMITS.fileBytes);
    case 'unreadable':
      return code === 'EACCES' || code === 'EPERM'
        ? msg('It cannot be read: permission denied.')
        : msg('It cannot be read ({0}).', code ?? '?');
  }
}

export function unreadableCause(path: string, fault: ReadFault): Cause {
  return limitCause({ path, start: 0, end: 0 }, describeFault(fault));
}

export function unreadablePart(kind: PartKind, name: string, path: string, fault: ReadFault): Part {
  const cause = unreadableCause(path, fault);
  return {
    kind,
    name,
    status: ['too-large', 'misnamed'].includes(fault.fault) ? 'not-modelled' : 'dropped',
    text: MappedText.EMPTY,
    source: cause.at,
    causes: [cause],
  };
}

/** Whether the file is anything but UTF-8 text: another encoding, or binary. */
export function isNotText(file: SourceFile): boolean {
  return !file.isUtf8 || file.content.hasNul;
}

/** Nothing for a file that is text. */
export function garbling(file: SourceFile): Cause[] {
  return isNotText(file) ? [encodingCause(file, 'garbles')] : [];
}

/** For a file that `isNotText`. `outcome` is what the harness does with it. */
export function encodingCause(file: SourceFile, outcome: 'drops' | 'garbles'): Cause {
  const bad = file.text.indexOf(file.isUtf8 ? '\0' : '\ufffd');
  const looksUtf16 = isUtf16(file.content) || /^(?:[^\0]\0){4}|^(?:\0[^\0]){4}/.test(file.text);
  return {
    code: 'encoding',
    at: file.at(looksUtf16 || bad < 0 ? { start: 0, end: 0 } : { start: bad, end: bad + 1 }),
    severity: outcome === 'drops' ? 'error' : 'warning',
    effect: outcome === 'drops' ? msg('skip this file') : msg('garble this file'),
    reason: looksUtf16
      ? msg('It is saved as UTF-16.')
      : file.content.hasNul
        ? msg('It is a binary file, not UTF-8 text.')
        : msg('It is not valid UTF-8: it may be saved as GBK or Latin-1.'),
    advice: msg('Save it as UTF-8.'),
  };
}

/** Whether a harness may send the part, and Preamble could not read it. */
export function isUnread(part: Part | undefined): boolean {
  return part?.status === 'not-modelled' && limitsOf(part).length > 0;
}

function limitsOf({ causes = [] }: Pick<Part, 'causes'>): Cause[] {
  return causes.filter(({ code }) => code === 'limit');
}

/** The files that a harness may send and Preamble could not read, each with the cause. */
export function unreadIn(assembly: Assembly): { path: string; cause: Cause }[] {
  const parts = partsOf(assembly);
  const whole = parts.filter(isUnread).flatMap(limitsOf);
  // An import has no part of its own. Its cause links to the file.
  const imports = [assembly, ...parts].flatMap(limitsOf);
  return [
    ...whole.map((cause) => ({ path: cause.at.path, cause })),
    ...imports.flatMap((cause) =>
      (cause.related ?? []).map(({ at }) => ({ path: at.path, cause })),
    ),
  ];
}
