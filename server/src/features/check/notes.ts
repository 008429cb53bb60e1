// What is said of a file's findings, whichever rule gave them.
import { msg, withRemark, type Message } from '../../i18n';
import type { Finding } from '../../model/finding';
import { markingAssumed } from '../../model/run';
import type { RuleContext } from '../../rules/rule';

const GENERATED =
  /^(?:\s*(?:<!--|#|>)|\W{0,4}This file).{0,120}?(?:auto-?generated|generated (?:by|from|file|automatically)|@generated|do not edit|自动生成)/im;
const FENCE = /^ *(`{3,}|~{3,})[^]*?(?:^ *\1|(?![^]))/gm;
const HEAD = 2000;

/** Not in a template that the file shows in a fence, nor below its first section. */
export function saysItIsGenerated(head: string): boolean {
  const own = head.replace(FENCE, '');
  return GENERATED.test(own.slice(0, /^## /m.exec(own)?.index));
}

/** A finding before its text is made. */
export type Draft = Omit<Finding, 'message'> & { readonly message: Message };

/** A message says which of the harnesses that it names are only assumed. The first says that its file is generated. */
export function withNotes(
  { file, harnesses, inUse }: RuleContext,
  findings: readonly Draft[],
): Finding[] {
  if (findings.length === 0) return [];
  const assumed = harnesses.filter((harness) => !inUse.includes(harness));
  const isGenerated = saysItIsGenerated(file?.text.slice(0, HEAD) ?? '');
  return findings.map((finding, index) => {
    const remark = isGenerated && index === 0 && msg('This file is generated, so edit its source.');
    const message = String(withRemark(markingAssumed(finding.message, assumed), remark));
    // A fix would be lost when the file is next generated.
    const fixes = isGenerated
      ? finding.fixes.map((fix) => ({ ...fix, safe: false }))
      : finding.fixes;
    return { ...finding, message, fixes };
  });
}
