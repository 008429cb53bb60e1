// A fix that makes, moves or imports a file is offered only once it has been tried on the assembly.
import type { Fix } from '../../model/cause';
import type { Finding } from '../../model/finding';
import type { RuleContext } from '../../rules/rule';

type Fixes = Pick<Finding, 'fixes' | 'suggest'>;

const IMPORT = /(?:^|\s)@[\w.~/]/;

/** The trial waits until someone asks for the fixes, so typing never pays for it. */
export function triedFixes({ files, harmsOf }: RuleContext, { fixes, suggest }: Fixes): Fixes {
  const rearranges = ({ move, edits }: Fix): boolean =>
    !!move || edits.some(({ path, text }) => !files.exists(path) || IMPORT.test(text));
  const waiting = fixes.filter((fix) => !fix.safe && rearranges(fix));
  return {
    fixes: fixes.filter((fix) => !waiting.includes(fix)),
    suggest: () =>
      [...waiting, ...suggest()].filter((fix) => !rearranges(fix) || harmsOf(fix).length === 0),
  };
}
