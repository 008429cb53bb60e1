import { expect, test } from 'vitest';
import { widthOf } from '../../server/src/cli/terminal';
import { sandbox, SKILL } from '../support/sandbox';

const FILES = {
  'AGENTS.md': 'Run the tests.\n',
  [SKILL]: '---\nname: Tide_Chart\ndescription: Use when sailing.\n---\nBody.\n',
};
const speaking = (LANG: string) => ({ env: { LC_ALL: '', LANG } });
const [SIMPLIFIED, TRADITIONAL] = [speaking('zh_CN.UTF-8'), speaking('zh_TW.UTF-8')];

test('a finding follows the locale', () => {
  const { run } = sandbox(FILES);
  expect(run(['check'], SIMPLIFIED).stdout).toContain('dsh 将跳过此技能：`name` 必须是');
  expect(run(['check'], TRADITIONAL).stdout).toContain('dsh 將略過此技能：`name` 必須是');
  const overruled = { env: { LC_ALL: 'C', LANG: 'zh_CN.UTF-8' } };
  expect(run(['check'], overruled).stdout).toContain('dsh will skip this skill:');
});

test('what the model receives is the same in every language', () => {
  const { run } = sandbox(FILES);
  const render = ['render', '--harness', 'dsh'];
  const { stdout } = run(render);
  expect(stdout).toContain('Run the tests.');
  expect(run(render, SIMPLIFIED).stdout).toBe(stdout);
});

test.each([[['check']], [['why', SKILL]], [['render', '--harness', 'dsh']]])(
  'the JSON of %j changes only in its sentences',
  (args) => {
    const { json } = sandbox(FILES);
    const prose = ['message', 'reason', 'title', 'label'];
    const withoutProse = (value: unknown) =>
      JSON.stringify(value, (key, each) => (prose.includes(key) ? '' : each));
    const [english, chinese] = [json(args), json(args, TRADITIONAL)];
    expect(chinese).not.toEqual(english);
    expect(withoutProse(chinese)).toBe(withoutProse(english));
  },
);

test('the columns of the matrix line up', () => {
  const [heading = '', ...rows] = sandbox(FILES).run(['why'], SIMPLIFIED).stdout.split('\n');
  const starts = (line: string) =>
    [...line.matchAll(/ {2}(?=\S)/g)].map(({ index }) => widthOf(line.slice(0, index)));
  expect(rows[0]).toContain('已加载');
  expect(rows.slice(0, 2).map(starts)).toEqual([starts(heading), starts(heading)]);
});

test.each([
  [['--help'], /^用法：.*选项：.*输出版本号.*命令：.*显示命令的帮助/s],
  [['check', '--help'], /输出格式（可选值："pretty"/],
  [['chek'], /^错误：未知的命令“chek”\n（是否想写 check？）\n$/],
  [['check', '--nope'], /^错误：未知的选项“--nope”/],
  [['check', '--format'], /^错误：选项“--format <format>”缺少参数\n$/],
  [['check', '--format', 'x'], /的参数“x”无效。可选值：pretty, .*。\n$/],
  [['check', '--fix', '--watch'], /^错误：选项“--watch”不能与选项“--fix”同时使用\n$/],
  [['generate', 'a.md'], /^错误：未指定必需的选项“--lang <language>”\n$/],
  [['diff'], /^错误：缺少必需的参数“ref”\n$/],
  [['explain', 'a', 'b'], /应为 1 个，实际为 2 个。\n$/],
])("commander's own words are translated for %j", (args, expected) => {
  const { stdout, stderr } = sandbox({}).run(args, SIMPLIFIED);
  expect(stdout + stderr).toMatch(expected);
});
