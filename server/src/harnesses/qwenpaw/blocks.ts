// The `heartbeat` and `memory` blocks, which count in AGENTS.md alone and only when spelt exactly.
import { LIMITS } from '../../files/limits';
import type { Range, SourceFile } from '../../files/source-file';
import { excerpt, msg, t } from '../../i18n';
import type { Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { markdownOf } from '../../syntax/markdown';
import { enclosedBy } from '../kit/enclosed';
import { strip } from '../kit/white-space';
import { strippedCause, type Stripped } from './frontmatter';

const KINDS = ['heartbeat', 'memory'] as const;
const ANY_SPELLING = /<!--\s{0,9}(heartbeat|memory)\s{0,9}[-:：_ ]\s{0,9}(start|end)\s{0,9}-->/gi;

function marker(kind: string, edge: string): string {
  return `<!-- ${kind}:${edge} -->`.toLowerCase();
}

/** The text of AGENTS.md, and whether a heartbeat block was left out of it. */
export function withoutBlocks(
  whole: MappedText,
  heartbeat: boolean,
): Stripped & { isIdle: boolean } {
  const keepsBlocks = heartbeat && whole.text.includes(marker('heartbeat', 'start'));
  const first = keepsBlocks
    ? { text: strip(whole.replace(/<!-- heartbeat:(?:start|end) -->/g, '')), blocks: [] }
    : removeBlocks(whole, 'heartbeat');
  const { text, blocks } = removeBlocks(first.text, 'memory');
  const causes = blocks.flatMap(lostMemory).slice(0, LIMITS.findingsPerRule);
  return { text, causes, isIdle: first.blocks.length > 0 };
}

function removeBlocks(whole: MappedText, kind: string): { text: MappedText; blocks: MappedText[] } {
  const { blocks, gaps } = enclosedBy(whole.text, marker(kind, 'start'), marker(kind, 'end'));
  const textOf = ({ start, end }: Range): MappedText => whole.slice(start, end);
  return { text: strip(MappedText.join(gaps.map(textOf))), blocks: blocks.map(textOf) };
}

function lostMemory(block: MappedText): Cause[] {
  if (block.text.replace(ANY_SPELLING, '').trim() === '') return [];
  return strippedCause(block, [0, block.length], {
    effect: msg('remove this block'),
    reason: msg('What stands in a `memory` block never reaches the model.'),
    advice: msg('Move your own text out of it.'),
  });
}

/** For the markers that are still in the text that is sent: one cause for each kind of block. */
export function leftoverMarkers(
  file: SourceFile,
  sent: MappedText,
  isAgentsFile: boolean,
): Cause[] {
  const found = [...sent.text.matchAll(ANY_SPELLING)];
  const markers = found.flatMap(({ 0: typed, 1: kind = '', 2: edge = '', index }) => {
    const range = [index, index + typed.length] as const;
    const at = sent.locate(...range);
    if (!at || markdownOf(file).codeAt(at.start)) return [];
    return [{ typed, meant: marker(kind, edge), range, at }];
  });
  return KINDS.flatMap((kind) => {
    const own = markers.filter(({ meant }) => meant.includes(kind));
    const misspelt = isAgentsFile ? own.filter(({ typed, meant }) => typed !== meant) : [];
    const first = misspelt[0] ?? own[0];
    if (!first) return [];
    const effect = msg('send this marker as text, with what it encloses');
    if (!isAgentsFile) {
      const reason = msg('A `{0}` block counts only in AGENTS.md.', kind);
      return strippedCause(sent, first.range, {
        effect,
        reason,
        advice: msg('Move the block there.'),
      });
    }
    if (misspelt.length === 0) {
      const partner = marker(kind, first.meant.includes('start') ? 'end' : 'start');
      const reason = msg('It has no `{0}` to pair with.', partner);
      return strippedCause(sent, first.range, { effect, reason, advice: msg('Add it.') });
    }
    const isExact = misspelt.every(({ at, typed }) => file.text.slice(at.start, at.end) === typed);
    const edits = misspelt.map(({ at, meant }) => ({ ...at, text: meant }));
    return strippedCause(sent, first.range, {
      effect,
      reason: msg('`{0}` is not spelt exactly as a marker.', excerpt(first.typed)),
      advice: msg('Write `{0}`.', first.meant),
      fixes: isExact ? [{ title: t('Correct the markers'), safe: false, edits }] : [],
    });
  });
}
