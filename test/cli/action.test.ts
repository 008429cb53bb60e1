import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { pathToFileURL } from 'node:url';
import { describe, expect, test } from 'vitest';
import { parse } from 'yaml';
import { skill } from '../support/workspace';
import { LATE, sandbox, SKILL } from '../support/sandbox';

interface Step {
  run: string;
  env?: Record<string, string>;
}

const action = parse(fs.readFileSync('action.yml', 'utf8'));
const steps: Step[] = action.runs.steps;
const hasTools = ['bash', 'git'].every((tool) => spawnSync(tool, ['--version']).status === 0);

test('no input is put into a script', () => {
  expect(steps.filter(({ run }) => run.includes('${{'))).toEqual([]);
});

describe.skipIf(process.platform === 'win32' || !hasTools)(
  'the last step, with bash and git',
  () => {
    /** Runs it as GitHub would, in a shallow clone whose last commit adds `entries`. */
    function runStep(
      entries: Record<string, string>,
      inputsOf: (base: string, git: (...args: string[]) => string) => Record<string, string>,
      { clone = ['--depth=1'], moreEnv = {} } = {},
    ) {
      const { at, write } = sandbox({ 'AGENTS.md': 'Be brief.' }, { git: false });
      const env = { PATH: process.env.PATH, HOME: at('~/'), LC_ALL: 'C' };
      const git = (...args: string[]) =>
        execFileSync(
          'git',
          ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', ...args],
          { cwd: at('.'), env, encoding: 'utf8', stdio: 'pipe' },
        );
      const commit = () => [git('add', '.'), git('commit', '-m', 'Change')];
      git('init');
      commit();
      const base = git('rev-parse', 'HEAD').trim();
      for (const [name, text] of Object.entries(entries)) write(name, text);
      commit();
      const inputs = inputsOf(base, git);
      git('config', 'uploadpack.allowFilter', 'true');
      git('clone', ...clone, pathToFileURL(at('.')).href, '../clone');
      // The origin stands for a server, which has its own idea of who owns what.
      const server = 'env -u GIT_TEST_ASSUME_DIFFERENT_OWNER git upload-pack';
      git('-C', '../clone', 'config', 'remote.origin.uploadpack', server);

      const step = steps.at(-1)!;
      const stepEnv = Object.entries(step.env ?? {}).map(([name, expression]) => {
        const input = /inputs\.([\w-]+)/.exec(expression)?.[1];
        return [
          name,
          input ? (inputs[input] ?? action.inputs[input].default) : (inputs[name] ?? ''),
        ];
      });
      write('../summary.md', '');
      const result = spawnSync('bash', ['-eo', 'pipefail', '-c', step.run], {
        cwd: at('../clone'),
        encoding: 'utf8',
        env: {
          ...env,
          ...moreEnv,
          ...Object.fromEntries(stepEnv),
          GITHUB_ACTION_PATH: process.cwd(),
          GITHUB_STEP_SUMMARY: at('../summary.md'),
        },
      });
      return { ...result, summary: fs.readFileSync(at('../summary.md'), 'utf8') };
    }

    test('annotates, fails, and still summarises against a base that it has to fetch', () => {
      const entries = { [SKILL]: skill('Tide_Chart'), 'AGENTS.md': 'Be very brief.' };
      const { status, stdout, summary } = runStep(entries, (base) => ({ 'diff-ref': base }));
      expect(status).toBe(1);
      expect(stdout).toMatch(/^::error file=\.dsh\/skills\/tide-chart\/SKILL\.md,line=2,[^\n]*\n$/);
      expect(summary).toContain('AGENTS.md');
    });

    test('with `since`, annotates only what came after a revision that it has to fetch', () => {
      const earlier = '.dsh/skills/earlier/SKILL.md';
      const { status, stdout } = runStep({ [earlier]: skill('Earlier_One') }, (_, git) => {
        const since = git('rev-parse', 'HEAD').trim();
        const root = git('rev-parse', '--show-toplevel').trim();
        fs.writeFileSync(`${root}/.dsh/skills/later.md`, skill('Later_One', 'Use when mooring.'));
        git('add', '.');
        git('commit', '-m', 'Later');
        return { since, 'diff-ref': '' };
      });
      expect(status).toBe(1);
      expect(stdout).toMatch(/^::error file=\.dsh\/skills\/later\.md,line=2,[^\n]*\n$/);
    });

    test('passes each input on as it is', () => {
      const entries = { [SKILL]: skill('Tide_Chart'), 'a $b/SKILL.md': skill('ab', LATE) };
      const inputs = {
        paths: 'a $b\nAGENTS.md\n',
        harnesses: 'dsh, codex',
        'max-warnings': '0',
        'diff-ref': '',
      };
      const { status, stdout, summary } = runStep(entries, () => inputs);
      expect([status, summary]).toEqual([1, '']);
      expect(stdout).toContain('::warning file=a $b/SKILL.md,');
      expect(stdout).not.toContain('::error');
    });

    test("compares a pull request with its merge's first parent, though the event's base lags", () => {
      const { summary } = runStep({ [SKILL]: skill('tide-chart') }, (base, git) => {
        const head = git('rev-parse', 'HEAD').trim();
        git('checkout', '-b', 'target', base);
        git('rm', 'AGENTS.md');
        git('commit', '-m', 'Remove');
        git('merge', '--no-ff', '-m', 'Merge', head);
        return { 'diff-ref': base, PREAMBLE_PULL_BASE: base, PREAMBLE_PULL_HEAD: head };
      });
      expect(summary).toContain('tide-chart');
      expect(summary).not.toContain('AGENTS.md');
    });

    test.each([
      ['shallow', { clone: ['--depth=1'] }],
      ['treeless', { clone: ['--filter=tree:0'] }],
      ['blobless', { clone: ['--filter=blob:none'] }],
      ['shallow and treeless', { clone: ['--depth=1', '--filter=tree:0'] }],
      ["another user's", { moreEnv: { GIT_TEST_ASSUME_DIFFERENT_OWNER: '1' } }],
    ])('finds a stale path and writes the summary in a checkout that is %s', (_, checkout) => {
      const entries = {
        'AGENTS.md': 'Read `src/tides.ts` first.',
        'src/tides.ts': 'a',
        'src/b.ts': 'b',
      };
      const { stdout, summary } = runStep(
        entries,
        (base, git) => {
          git('rm', 'src/tides.ts');
          git('commit', '-m', 'Remove');
          return { 'diff-ref': base };
        },
        checkout,
      );
      expect(stdout).toMatch(/^::\w+ file=AGENTS\.md,[^\n]*reference\/path[^\n]*\n$/);
      expect(summary).toContain('-Be brief.');
    });

    test('finds a name that the code has lost in a shallow checkout', () => {
      const entries = { 'AGENTS.md': 'Call `readTides`.', 'a.ts': 'function readTides() {}' };
      const { stdout } = runStep(
        entries,
        (_, git) => {
          git('rm', 'a.ts');
          git('commit', '-m', 'Remove');
          return { 'diff-ref': '' };
        },
        { clone: ['--depth=1'] },
      );
      expect(stdout).toContain('reference/code');
    });

    test('warns and goes on when the history cannot be fetched', () => {
      const { status, stdout } = runStep({ 'AGENTS.md': 'Hi.' }, () => ({ 'diff-ref': '' }), {
        moreEnv: { GIT_ALLOW_PROTOCOL: 'none' },
      });
      expect([status, stdout]).toEqual([0, expect.stringMatching(/^::warning [^\n]*history/)]);
    });

    test('only warns of a revision that is not there', () => {
      const { status, stdout } = runStep({ 'AGENTS.md': 'Hi.' }, () => ({ 'diff-ref': 'gone' }));
      expect([status, stdout]).toEqual([0, expect.stringMatching(/^::warning title=Preamble::/)]);
    });
  },
);
