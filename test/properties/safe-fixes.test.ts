import fc from 'fast-check';
import { expect, test } from 'vitest';
import { recordOf } from '../../server/src/engine';
import { MOST_FIX_PASSES, safeFixesOf } from '../../server/src/features/check/fixes';
import { HARNESSES } from '../../server/src/harnesses';
import { globMatcher } from '../../server/src/harnesses/claude-code/scope';
import { isSent } from '../../server/src/model/assembly';
import { applyEdits } from '../../server/src/model/edits';
import { check } from '../rules/check';
import { at, memoryWorkspace } from '../support/workspace';

/** Each piece of the author's text is one of these, so that any framing shows it. A `remark` is not for the model. */
const WORDS = /alpha|beta|gamma|omega/g;
const RULE = '.claude/rules/tides.md';
const SKILLS = ['.agents', '.claude', '.gemini', '.qwen', '~/.hermes'].map(
  (folder) => `${folder}/skills/tides/SKILL.md`,
);
const OTHERS = [
  '.claude/agents/tides.md',
  '.claude/commands/tides.md',
  '.github/agents/tides.agent.md',
  '.github/instructions/tides.instructions.md',
];

const comment = fc.constantFrom('', '', ' # remark', '\t#remark', ' # "remark": it\'s');
const line = (...values: string[]) =>
  fc.tuple(fc.constantFrom(...values), comment).map((both) => both.join(''));

const files = fc
  .record({
    path: fc.constantFrom(...SKILLS, ...OTHERS, RULE, RULE, RULE),
    open: fc.constantFrom('---', '---', '---', '\ufeff---', '\n---', '--- '),
    name: line('name: tides', 'name: tides', 'name: Tides'),
    description: line(
      'Use when alpha, beta.',
      'Use when: alpha beta',
      'Use when: "alpha" it\'s \\ beta',
      '[alpha] Use when beta',
      '"alpha" when beta',
      '"alpha beta',
      '`alpha` 潮汐: beta',
      '*alpha* beta',
      'Use when: alpha #beta',
      'Use when alpha #beta',
    ),
    more: line(
      'license: MIT',
      'argument-hint: [a] [b]',
      'argument-hint: [a]',
      'argument-hint:',
      'paths:\n  - **/*.ts',
      'paths:\n  - **/*.ts',
      'paths:\n  - *.md\n  -  {src,lib}/*.ts',
      'paths:\n  - **/*.ts (server)',
      'paths: [**/*.ts, *.md]',
      'paths: **/*.ts',
      'applyTo:\n  - "**/*.ts"',
    ),
    close: fc.constantFrom('---', '---', '---  '),
    eol: fc.constantFrom('\n', '\r\n'),
  })
  .map(({ path, open, name, description, more, close, eol }) => {
    const lines = [
      open,
      name,
      `description: ${description.replace('remark', 'gamma')}`,
      more,
      close,
      'omega',
      '',
    ];
    return { path, text: lines.join('\n').replaceAll('\n', eol) };
  });

function workspaceOf(path: string, text: string) {
  const harnesses = HARNESSES.map(({ id }) => id);
  return memoryWorkspace({ [path]: text, 'src/a.ts': '' }, { harnesses });
}

/** `harness word`, for what each receives by the time it has read `src/a.ts` and called on the file. */
function received(path: string, text: string) {
  const { fates } = recordOf(workspaceOf(path, text).project, at(path));
  return fates.flatMap(({ harness, part }) => {
    const globs = part.when?.on === 'read' ? part.when.globs : undefined;
    const arrives = isSent(part) || part.status === 'on-demand';
    if (!arrives || (globs && !globMatcher(globs)('src/a.ts'))) return [];
    const all = `${part.text.text} ${part.skill?.body().text ?? ''}`;
    return (all.match(WORDS) ?? []).map((word) => `${harness.id} ${word}`);
  });
}

function safelyFixed(path: string, text: string) {
  for (let pass = 0; pass < MOST_FIX_PASSES; pass++) {
    const { count, edits, removeBom } = safeFixesOf(workspaceOf(path, text).findings(path));
    if (count === 0) break;
    const bom = text.startsWith('\ufeff') ? '\ufeff' : '';
    text = (removeBom ? '' : bom) + applyEdits(text.slice(bom.length), edits);
  }
  return text;
}

test.each([1, 2])(
  "after the safe fixes, no harness receives less of the author's text (seed %d)",
  (seed) => {
    const changes = fc
      .sample(files, { seed, numRuns: 100 })
      .map(({ path, text }) => ({ path, text, next: safelyFixed(path, text) }))
      .filter(({ text, next }) => next !== text);
    const faulty = changes.flatMap((change) => {
      const { path, text, next } = change;
      const after = received(path, next);
      const lost = received(path, text).filter((each) => !after.includes(each));
      const isCommentQuoted = /(?:remark|gamma).*["']\r?$/m.test(next);
      return lost.length > 0 || isCommentQuoted ? JSON.stringify({ ...change, lost }) : [];
    });
    expect(faulty).toEqual([]);
    expect(changes.length).toBeGreaterThan(10);
  },
);

test('a comment stays outside the quotes of a glob', () => {
  const entries = { [RULE]: '---\npaths:\n  - **/*.ts # server\n---\nBe kind.\n', 'a.ts': '' };
  expect(check(entries, ['claude-code']).fix('scope/key')).toMatchObject({
    safe: true,
    text: '---\npaths:\n  - "**/*.ts" # server\n---\nBe kind.\n',
    left: [],
  });
});
