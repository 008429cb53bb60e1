import { changeTo, limitCause, type Cause, type Fix, type Link } from '../model/cause';
import type { PromptFault } from '../syntax/prompt';
import { LIMITS } from '../files/limits';
import type { Location, SourceFile } from '../files/source-file';
import { excerpt, joined, msg, type Message } from '../i18n';
import type { Refusal } from '../model/assembly';
import { askAbout } from '../model/candidates';

/** A fault that stops the prompt from rendering. */
export function invalid(at: Location, reason: Message, related?: Link): Cause {
  return { code: 'invalid-prompt', at, severity: 'error', reason, related: related && [related] };
}

export function replacementFix(at: Location, text: string): Fix {
  return changeTo(at, text, excerpt(text));
}

export function causeOf(file: SourceFile, fault: PromptFault): Cause {
  const at = file.at(fault);
  if (fault.kind === 'limit') return limitCause(at, fault.message);
  const { message, meant, near = [] } = fault;
  return {
    ...invalid(at, near.length > 0 ? joined(message, askAbout(near)) : message),
    severity: fault.kind,
    fixes: (meant === undefined ? near : [meant]).map((each) => replacementFix(at, each)),
  };
}

/** Errors first, so that a flood of warnings cannot push out what stops the prompt. */
export function causesOf(file: SourceFile, faults: readonly PromptFault[]): Cause[] {
  return faults
    .toSorted((a, b) => Number(a.kind === 'warning') - Number(b.kind === 'warning'))
    .slice(0, LIMITS.findingsPerRule)
    .map((fault) => causeOf(file, fault));
}

export function unfilled(name: string, at: Location): Refusal {
  return { at, message: msg('The variable `{0}` has no value.', excerpt(name)), unfilled: name };
}

export function refusalsOf(causes: readonly Cause[]): Refusal[] {
  return causes
    .filter(({ severity }) => severity === 'error')
    .map(({ reason, at }) => ({ message: reason, at }));
}
