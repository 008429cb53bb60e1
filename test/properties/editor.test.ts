// SEED=2 RUNS=50 npx vitest run test/properties/editor.test.ts --testTimeout 0
import fs from 'node:fs';
import path from 'node:path';
import fc from 'fast-check';
import { afterEach, expect, test, vi } from 'vitest';
import { DiagnosticSeverity } from 'vscode-languageserver';
import { URI } from 'vscode-uri';
import { check } from '../../server/src/cli/check';
import { diff } from '../../server/src/cli/diff';
import { reportMarkdown } from '../../server/src/cli/diff-markdown';
import type { Region } from '../../server/src/cli/results';
import { why } from '../../server/src/cli/why';
import { thisMachine } from '../../server/src/host/machine';
import { plainText } from '../../server/src/i18n';
import type { Method, ParamsOf, ResultOf } from '../../server/src/protocol';
import { repository } from '../support/repository';
import { skill } from '../support/workspace';
import { Editor, type Habits } from './editor-model';

const SKILLS = [
  skill('tides'),
  skill('Tides'),
  skill('moorings'),
  skill('tides', 'Reads: tables.'),
];
const INSTRUCTIONS = ['One.\n', 'Two.\r\n@part.md\r\n', 'Long.\n'.repeat(40), '\u202e潮汐\n'];
const CONTENTS: Record<string, string[]> = {
  'AGENTS.md': INSTRUCTIONS,
  'AGENTS.override.md': INSTRUCTIONS,
  'CLAUDE.md': INSTRUCTIONS,
  'web/AGENTS.md': INSTRUCTIONS,
  '.agents/skills/tides/SKILL.md': SKILLS,
  '.agents/skills/moorings/SKILL.md': SKILLS,
  'a.system.md': ['---\ninclude: [part.md]\n---\n<!-- section: s -->\nA\n', '<<b>>\n'],
  'part.md': ['Part.\n', '<<typo>>\n', '<!-- section: s -->\nB\n'],
  'preamble.yaml': ['limits: { instructions: 100 }\n', 'harnesses: [codex]\n', '{}\n'],
};
const NAMES = Object.keys(CONTENTS);

const name = fc.constantFrom(...NAMES);
const content = name.chain((name) =>
  fc.record({ name: fc.constant(name), text: fc.constantFrom(...CONTENTS[name]!) }),
);
const tree = fc.record(
  Object.fromEntries(
    NAMES.map((name) => [name, fc.option(fc.constantFrom(...CONTENTS[name]!), { freq: 3 })]),
  ),
);
const step = fc.oneof(
  { weight: 4, arbitrary: content.map((each) => ({ kind: 'type' as const, ...each })) },
  { weight: 2, arbitrary: content.map((each) => ({ kind: 'write' as const, ...each })) },
  { weight: 2, arbitrary: fc.record({ kind: fc.constant('open' as const), name }) },
  {
    weight: 7,
    arbitrary: fc.record({
      kind: fc.constantFrom(...(['save', 'revert', 'close', 'delete'] as const)),
      tab: fc.nat(NAMES.length),
    }),
  },
  {
    weight: 6,
    arbitrary: fc.record({
      kind: fc.constantFrom(
        ...(['switch', 'commit', 'compare', 'reload', 'restart', 'checkAll'] as const),
      ),
    }),
  },
);
const story = fc.record({
  branches: fc.tuple(tree, tree),
  opened: fc.subarray(NAMES, { minLength: 3 }),
  /** The steps of a burst follow each other at once. After it, the server has time to catch up. */
  bursts: fc.array(fc.array(step, { minLength: 1, maxLength: 4 }), { minLength: 6, maxLength: 6 }),
});

type ValueOf<A> = A extends fc.Arbitrary<infer T> ? T : never;
type Repository = ReturnType<typeof repository>;

afterEach(() => void vi.unstubAllEnvs());

/** What a command prints in a folder. It runs in this process, as starting one would be slow. */
function printed(cwd: string, command: () => unknown) {
  const here = vi.spyOn(process, 'cwd').mockReturnValue(cwd);
  const write = vi.spyOn(process.stdout, 'write').mockReturnValue(true);
  try {
    command();
    return write.mock.calls.map(([text]) => text).join('');
  } finally {
    here.mockRestore();
    write.mockRestore();
  }
}

/** A copy of the project as it would be after Save All. */
function allSaved(repo: Repository, editor: Editor) {
  // Some catalogs hold absolute paths, so the two names are of one length.
  const [root, copy] = [repo.at('.'), repo.at('../copy')];
  fs.rmSync(copy, { recursive: true, force: true });
  fs.cpSync(root, copy, {
    recursive: true,
    filter: (from) => path.dirname(from) !== repo.at('.git'),
  });
  for (const [file, { text, isDirty }] of editor.tabs) {
    if (isDirty) repo.write(path.join(copy, path.relative(root, file)), text);
  }
  return copy;
}

const eventually = <T>(actual: () => T) => expect.poll(actual, { timeout: 30_000, interval: 20 });

async function expectFindings(editor: Editor, root: string, judged: string) {
  const report = printed(judged, () => check([], { json: true, home: true }));
  const findings: (Region & { rule: string; message: string })[] = JSON.parse(report).findings;
  const all = findings.map(({ path: file, line, column, endLine, endColumn, rule, message }) => ({
    name: path.relative(judged, file),
    text: `${line}:${column}-${endLine}:${endColumn} ${rule} ${plainText(message)}`,
  }));
  const lines = (list: typeof all) => list.map(({ name, text }) => `${name}:${text}`).sort();
  await eventually(() => {
    const latest = new Map(editor.server.published.map((each) => [each.uri, each.diagnostics]));
    const shown = [...latest].flatMap(([uri, diagnostics]) =>
      // A hint is an offer, which only an editor makes.
      diagnostics
        .filter(({ severity }) => severity !== DiagnosticSeverity.Hint)
        .map(({ range: { start, end }, code, message }) => ({
          name: path.relative(root, URI.parse(uri).fsPath),
          text: `${start.line + 1}:${start.character + 1}-${end.line + 1}:${end.character + 1} ${code} ${message}`,
        })),
    );
    // Until all are checked, a closed file may show nothing. What it does show must be right.
    const due = all.filter(
      ({ name }) =>
        editor.hasCheckedAll ||
        editor.tabs.has(path.join(root, name)) ||
        shown.some((each) => each.name === name),
    );
    const [actual, expected] = [lines(shown), lines(due)];
    return {
      wrong: actual.filter((line) => !expected.includes(line)),
      missing: expected.filter((line) => !actual.includes(line)),
    };
  }).toEqual({ wrong: [], missing: [] });
}

function ask<M extends Method>(editor: Editor, method: M, params: ParamsOf<M>) {
  return editor.server.connection.sendRequest<ResultOf<M>>(method, params);
}

async function expectReach(editor: Editor, root: string, judged: string) {
  type Row = {
    path: string;
    reach: readonly { status: string; reason: string; sentBytes: number }[];
  };
  const table = (top: string, rows: readonly Row[]) =>
    Object.fromEntries(
      rows.map(({ path: file, reach }) => [
        path.relative(top, file),
        reach.map(({ status, sentBytes, reason }) => `${status} ${sentBytes} ${reason}`).sort(),
      ]),
    );
  const rows: { path: string; harnesses: (Row['reach'][number] & { harness: string })[] }[] = [];
  const { files } = JSON.parse(printed(judged, () => why(undefined, { json: true })));
  // Asked from outside the project, `why` picks each file's working folder as the editor does.
  for (const { path: file } of files)
    rows.push(JSON.parse(printed(path.dirname(judged), () => why(file, { json: true }))));
  const expected = table(
    judged,
    rows.map(({ path, harnesses }) => ({
      path,
      // The matrix has a column for each harness, and none for prompt files.
      reach: harnesses.filter(({ harness }) => harness !== 'prompt'),
    })),
  );
  await eventually(async () =>
    table(root, (await ask(editor, 'preamble/matrix', { path: root, asksAll: true })).files),
  ).toEqual(expected);
}

/** The saved files are compared. Unsaved ones get a section of their own, and change the summary. */
async function expectChanges(editor: Editor, root: string, ref: string) {
  const expected = printed(root, () => diff(ref, { format: 'markdown' }));
  const dirty = [...editor.tabs].filter(([, tab]) => tab.isDirty).map(([file]) => file);
  const compared = (markdown: string) =>
    dirty.length > 0 ? markdown.replace(/^\*\*.*/m, '') : markdown;
  await eventually(async () => {
    const [report] = (await ask(editor, 'preamble/diff', { path: root })).reports;
    const unsaved = report!.sections.find(({ title }) => title === 'Unsaved edits');
    const sections = report!.sections.filter((section) => section !== unsaved);
    return {
      text: compared(reportMarkdown({ ...report!, sections })),
      notDirty: (unsaved?.rows ?? []).filter((row) => !dirty.includes(row.path!)),
    };
  }).toEqual({ text: compared(expected), notDirty: [] });
}

async function play({ branches, opened, bursts }: ValueOf<typeof story>, habits: Habits) {
  const repo = repository({ 'README.md': 'Tides.\n' });
  const root = repo.at('.');
  const commit = () => (repo.git('add', '-A'), repo.git('commit', '-qm', 'More', '--allow-empty'));
  for (const [index, files] of branches.entries()) {
    repo.git('checkout', '-qb', `branch-${index}`);
    for (const [name, text] of Object.entries(files)) {
      if (text === null) fs.rmSync(repo.at(name), { force: true });
      else repo.write(name, text);
    }
    commit();
  }
  for (const variable of ['HOME', 'USERPROFILE']) vi.stubEnv(variable, repo.at('~/'));
  const editor = new Editor(root, thisMachine(), habits);
  let edits = 0;
  let ref = 'HEAD';

  async function take(each: ValueOf<typeof step>) {
    if ('tab' in each) {
      const file = [...editor.tabs.keys()][each.tab % editor.tabs.size];
      if (file === undefined) return;
      if (each.kind === 'delete') return fs.rmSync(file, { force: true });
      return each.kind === 'save' ? editor.save(file, repo.write) : editor[each.kind](file);
    }
    switch (each.kind) {
      case 'type':
        // No two edits are the same: going back to the saved text is `revert`.
        return editor.type(repo.at(each.name), `${each.text}# Edit ${++edits}\n`);
      case 'write':
        return repo.write(each.name, each.text);
      case 'open':
        return editor.open(repo.at(each.name));
      case 'switch':
        return repo.git('checkout', '-qf', '-');
      case 'commit':
        return commit();
      case 'compare':
        ref = ref === 'HEAD' ? 'branch-0' : 'HEAD';
        return ask(editor, 'preamble/diff', { path: root, ref });
      case 'reload':
        return editor.reloadCleanTabs();
      default:
        return editor[each.kind]();
    }
  }

  await editor.start();
  try {
    for (const name of opened) await editor.open(repo.at(name));
    for (const burst of bursts) {
      for (const each of burst) {
        // Nobody changes the disk before the server has heard of the last keystroke.
        await ask(editor, 'preamble/tokens', {});
        await take(each);
      }
      const copy = allSaved(repo, editor);
      await expectFindings(editor, root, habits.run === 'onSave' ? root : copy);
      await expectReach(editor, root, copy);
      await expectChanges(editor, root, ref);
    }
  } finally {
    await editor.server.stop();
  }
}

const HABITS: Habits[] = [
  { run: 'onType', tellsDirty: true },
  { run: 'onType', tellsDirty: false },
  { run: 'onSave', tellsDirty: true },
  { run: 'onSave', tellsDirty: false },
];

test.each(HABITS)("findings, reach and changes equal the command line's, for %j", (habits) =>
  fc.assert(
    fc.asyncProperty(story, (each) => play(each, habits)),
    {
      seed: Number(process.env.SEED ?? 1) * HABITS.length + HABITS.indexOf(habits),
      numRuns: Number(process.env.RUNS ?? 1),
      // Each failure takes the whole wait, so shrinking one would take hours.
      endOnFailure: true,
    },
  ),
);
