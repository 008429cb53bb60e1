// The parts that files give, and the losses that befall them in every harness, worded once.
import * as paths from '../files/paths';
import type { SourceFile } from '../files/source-file';
import { msg, type Message } from '../i18n';
import type { Part } from './assembly';
import type { Link } from './cause';
import { MappedText } from './mapped-text';
import type { Session } from './session';
import { garbling } from './unreadable';

/** What becomes of a part. */
export type PartStatus = Pick<
  Part,
  'status' | 'reason' | 'causes' | 'decidedBy' | 'overriddenBy' | 'when'
>;

/** Why something is not sent, by a choice and not by a fault. */
export interface Switch {
  readonly reason: Message;
  readonly decidedBy?: Link;
  /** `disabled` by default. */
  readonly status?: 'disabled' | 'unseen' | 'not-modelled';
}

export function linkTo(session: Session, file: SourceFile): Link {
  return { at: file.firstLine(), label: paths.display(file.path, session) };
}

/** A file that is sent as `text`, by a harness that garbles what is not UTF-8. */
export function filePart(session: Session, file: SourceFile, text = MappedText.of(file)): Part {
  const { at: source, label: name } = linkTo(session, file);
  return { kind: 'file', name, status: 'loaded', text, source, causes: garbling(file) };
}

/** The part as it is, unless there is a switch. */
export function switchedOff(part: Part, off: Switch | undefined): Part {
  const cleared = { causes: [], cut: undefined, overriddenBy: undefined };
  return off ? { ...part, ...cleared, status: 'disabled', ...off } : part;
}

export function sameFileAs(overriddenBy: Link): PartStatus {
  const reason = msg('It is the same file as {0}.', overriddenBy.label);
  return { status: 'duplicate', reason, overriddenBy, causes: [] };
}

export function sameTextAs(overriddenBy: Link): PartStatus {
  const reason = msg('It has the same text as {0}.', overriddenBy.label);
  return { status: 'duplicate', reason, overriddenBy, causes: [] };
}

/** The words of a setting or a field that switches something off. */
export function switchAt(decidedBy: Link | undefined, reason: Message): Switch | undefined {
  return decidedBy && { reason, decidedBy };
}
