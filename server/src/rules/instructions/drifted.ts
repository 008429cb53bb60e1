import * as paths from '../../files/paths';
import { perFile } from '../../files/source-file';
import { joined, msg, t } from '../../i18n';
import type { Report } from '../../model/finding';
import { idsOf } from '../../model/run';
import type { Rule } from '../rule';

/** Each is held against the first before it that exists. */
const NAMES = [
  'AGENTS.md',
  'CLAUDE.md',
  'GEMINI.md',
  'QWEN.md',
  '.github/copilot-instructions.md',
  '.cursorrules',
];
/** A copy has its own title, and names its own program. */
const PROGRAM = /claude|codex|gemini|qwen|copilot|cursor|agents?\b/i;
const FEWEST_SHARED = 5;
const LEAST_SHARE = 0.6;
const RULES = [
  'Use pnpm.',
  'Run the tests.',
  'Keep changes small.',
  'Write British English.',
  'Sign each commit.',
].join('\n');

const linesOf = perFile(({ text }) => {
  const lines = [...text.matchAll(/\S.*/g)].map(
    ({ 0: line, index }) => [line.trim().replace(/\s+/g, ' '), index] as const,
  );
  return new Map(
    lines.filter(
      ([line]) => /\p{L}{2}/u.test(line) && !line.startsWith('```') && !PROGRAM.test(line),
    ),
  );
});

export const instructionsDrifted: Rule = {
  id: 'instructions/drifted',
  severities: ['warning'],
  readsProject: true,
  example: {
    bad: {
      'preamble.yaml': 'harnesses: [codex, claude-code]',
      'AGENTS.md': `${RULES}\nUse Node 22.`,
      'CLAUDE.md': `${RULES}\nUse Node 20.`,
    },
    good: {
      'preamble.yaml': 'harnesses: [codex, claude-code]',
      'AGENTS.md': `${RULES}\nUse Node 22.`,
      'CLAUDE.md': '@AGENTS.md',
    },
  },
  explain: () => ({
    what: t('Two instruction files of one folder are copies that have drifted apart.'),
    why: t('Each harness then works by other rules. Lines that name a harness may differ.'),
    fix: t('Keep the text in one, and make the other a link to it or an import of it.'),
  }),
  check({ file, files, path, fates }): Report[] {
    const spelling = path.replaceAll('\\', '/');
    const own = NAMES.findIndex((name) => spelling.endsWith(`/${name}`));
    const folder = path.slice(0, -(NAMES[own]?.length ?? 0) - 1);
    const original = NAMES.slice(0, Math.max(0, own))
      .map((name) => files.tryRead(paths.join(folder, name)))
      .find(Boolean);
    if (!file || !original) return [];
    const [ours, theirs] = [linesOf(file), linesOf(original)];
    const onlyOurs = [...ours].filter(([line]) => !theirs.has(line));
    const shared = ours.size - onlyOurs.length;
    const onlyTheirs = theirs.size - shared;
    // One that holds all of the other and more has only its own additions.
    if (
      onlyTheirs === 0 ||
      shared < FEWEST_SHARED ||
      shared < LEAST_SHARE * Math.max(ours.size, theirs.size)
    )
      return [];
    const label = paths.basename(original.path);
    const message = joined(
      msg(
        'This is a copy of {0} that has drifted: it lacks {1} lines of that file, and has {2} of its own.',
        label,
        onlyTheirs,
        onlyOurs.length,
      ),
      msg('Keep the text in one, and make the other a link to it or an import of it.'),
    );
    const [, lacking = 0] = [...theirs].find(([line]) => !ours.has(line)) ?? [];
    const related = [{ at: original.lineAt(lacking), label }];
    return [
      {
        at: file.lineAt(onlyOurs[0]?.[1] ?? 0),
        severity: 'warning',
        message,
        harnesses: idsOf(fates),
        related,
      },
    ];
  },
};
