import type { Location, Range } from '../../files/source-file';
import { joined, msg, t } from '../../i18n';
import { distinctBy, groupBy, sum } from '../../lists';
import { isSent, partsOf, type Part } from '../../model/assembly';
import type { Report } from '../../model/finding';
import { idsOf, titlesOf, type Fate } from '../../model/run';
import type { Rule } from '../rule';

/** Shorter passages are headings, commands and phrases that two files may well share. */
const LONG_PASSAGE_BYTES = 300;
const BYTES_PER_TOKEN = 4;
const COPILOT = {
  '.github/copilot-instructions.md': 'Keep every change small.',
  'AGENTS.md': 'Use pnpm.',
};

interface Repeat extends Fate {
  readonly original: Part;
  /** Where the first passage stands. */
  readonly place?: Location;
  readonly bytes: number;
}

export const instructionsRepeated: Rule = {
  id: 'instructions/repeated',
  severities: ['warning', 'info'],
  readsProject: true,
  example: {
    bad: { ...COPILOT, 'CLAUDE.md': 'Use pnpm.' },
    good: { ...COPILOT, 'CLAUDE.md': { symlink: 'AGENTS.md' } },
  },
  explain: () => ({
    what: t('A whole file, or a long passage of it, is sent twice in one request.'),
    why: t(
      'Every request pays for it twice. Some harnesses read both AGENTS.md and CLAUDE.md, and follow an import of one in the other.',
    ),
    fix: t('Keep the text in one file. A link to that file is sent once.'),
  }),
  check({ fates, file }) {
    const own = fates.filter(
      ({ part, isInlined }) => part.kind === 'file' && isSent(part) && !isInlined,
    );
    const repeats = distinctBy(own, ({ harness }) => harness).flatMap(repeatIn);
    return groupBy(repeats, ({ original }) => original.source?.path).flatMap((same): Report[] => {
      const [{ part, original, place, bytes }] = same;
      if (!file || !original.source) return [];
      const message = joined(
        msg(
          '{0} will send {1} bytes of this text twice, about {2} tokens in every request: {3} has them too.',
          titlesOf(same),
          bytes,
          Math.ceil(bytes / BYTES_PER_TOKEN),
          original.name,
        ),
        msg('Keep the text in one file. A link to that file is sent once.'),
      );
      const at =
        place?.path === part.source?.path && place ? file.lineAt(place.start) : file.firstLine();
      // An import is how Claude Code is meant to get AGENTS.md, so it is only advice.
      const severity = place?.path === file.path ? 'warning' : 'info';
      const related = [{ at: original.source, label: original.name }];
      return [{ at, severity, message, harnesses: idsOf(same), related }];
    });
  },
};

/** Against the earlier file with which it shares most. */
function repeatIn(fate: Fate): Repeat[] {
  const { part, assembly } = fate;
  const sent = (assembly ? partsOf(assembly) : []).filter(
    (each) => each.kind === 'file' && isSent(each),
  );
  return sent
    .slice(0, sent.indexOf(part))
    .map((original) => {
      const passages = passagesOf(part.text.text, original.text.text);
      const bytes = sum(passages.map(({ start, end }) => part.text.slice(start, end).bytes));
      const place = passages[0] && part.text.locate(passages[0].start, passages[0].end);
      return { ...fate, original, place, bytes };
    })
    .filter(({ bytes }) => bytes > 0)
    .sort((a, b) => b.bytes - a.bytes)
    .slice(0, 1);
}

/** The long runs of lines that the other text has too, or all of a text that is a copy. */
function passagesOf(text: string, other: string): Range[] {
  const known = new Set(other.split('\n').map((line) => line.trim()));
  const runs: { start: number; end: number }[] = [];
  let [isOpen, isWhole] = [false, true];
  for (const { 0: line, index } of text.matchAll(/\S.*/g)) {
    const isKnown = known.has(line.trim());
    const last = runs.at(-1);
    if (isKnown && isOpen && last) last.end = index + line.length;
    else if (isKnown) runs.push({ start: index, end: index + line.length });
    [isOpen, isWhole] = [isKnown, isWhole && isKnown];
  }
  const isCopy =
    isWhole &&
    !/^\s*@\S+\s*$/.test(text) &&
    text.replace(/\s/g, '').length === other.replace(/\s/g, '').length;
  return runs.filter(
    ({ start, end }) => isCopy || Buffer.byteLength(text.slice(start, end)) >= LONG_PASSAGE_BYTES,
  );
}
