import { cached } from '../../cached';
import type { Location, Range } from '../../files/source-file';
import { joined, msg, t } from '../../i18n';
import { addTo, distinctBy, groupBy, sum } from '../../lists';
import { isSent, partsOf, type Assembly, type Part } from '../../model/assembly';
import type { Report } from '../../model/finding';
import { idsOf, titlesOf, type Fate } from '../../model/run';
import type { Rule } from '../rule';

/** Shorter passages are headings, commands and phrases that two files may well share. */
const LONG_PASSAGE_BYTES = 300;
const BYTES_PER_TOKEN = 4;
/** From here on, the copy costs enough in every request to be worth a warning. */
const COSTLY_TOKENS = 200;
const CODEX = { '.codex/config.toml': '', 'AGENTS.md': 'Use pnpm.' };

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
    bad: { ...CODEX, 'web/AGENTS.md': 'Use pnpm.' },
    good: { ...CODEX, 'web/AGENTS.md': 'Test in a browser.' },
  },
  explain: () => ({
    what: t('A whole file, or a long passage of it, is sent twice in one request.'),
    why: t(
      'Every request pays for it twice, so it is a warning from 200 tokens on. Some harnesses read both AGENTS.md and CLAUDE.md, and follow an import of one in the other.',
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
      const tokens = Math.ceil(bytes / BYTES_PER_TOKEN);
      const message = joined(
        msg(
          '{0} will send {1} bytes of this text twice, about {2} tokens in every request: {3} has them too.',
          titlesOf(same),
          bytes,
          tokens,
          original.name,
        ),
        msg('Keep the text in one file, and make any copy a link to it.'),
      );
      const at =
        place?.path === part.source?.path && place ? file.lineAt(place.start) : file.firstLine();
      const severity = tokens >= COSTLY_TOKENS ? 'warning' : 'info';
      const related = [{ at: original.source, label: original.name }];
      return [{ at, severity, message, harnesses: idsOf(same), related }];
    });
  },
};

const linesOf = cached(
  ({ text }: Part) => new Set(text.text.split('\n').map((line) => line.trim())),
);

/** The files that are sent, in order, under each of their lines. */
const holdersIn = cached((assembly: Assembly) => {
  const holders = new Map<string, { part: Part; order: number }[]>();
  partsOf(assembly)
    .filter((each) => each.kind === 'file' && isSent(each))
    .forEach((part, order) => {
      for (const line of linesOf(part)) if (line) addTo(holders, line, { part, order });
    });
  return holders;
});

/** The files before this one that have one of its lines, in order. */
function earlierSharing({ part, assembly }: Fate): Part[] {
  const orders = new Map<Part, number>();
  const holders = assembly && holdersIn(assembly);
  for (const line of linesOf(part)) {
    for (const holder of holders?.get(line) ?? []) {
      if (holder.part === part) break;
      orders.set(holder.part, holder.order);
    }
  }
  return [...orders].sort(([, a], [, b]) => a - b).map(([earlier]) => earlier);
}

/** Against the earlier file with which it shares most. */
function repeatIn(fate: Fate): Repeat[] {
  const { part } = fate;
  return earlierSharing(fate)
    .map((original) => {
      const passages = passagesOf(part.text.text, original);
      const bytes = sum(passages.map(({ start, end }) => part.text.slice(start, end).bytes));
      const place = passages[0] && part.text.locate(passages[0].start, passages[0].end);
      return { ...fate, original, place, bytes };
    })
    .filter(({ bytes }) => bytes > 0)
    .sort((a, b) => b.bytes - a.bytes)
    .slice(0, 1);
}

/** The long runs of lines that the other text has too, or all of a text that is a copy. */
function passagesOf(text: string, other: Part): Range[] {
  const known = linesOf(other);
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
    text.replace(/\s/g, '').length === other.text.text.replace(/\s/g, '').length;
  return runs.filter(
    ({ start, end }) => isCopy || Buffer.byteLength(text.slice(start, end)) >= LONG_PASSAGE_BYTES,
  );
}
