import { execFileSync } from 'node:child_process';
import fs from 'node:fs';
import { expect, test } from 'vitest';
import { skill } from '../support/workspace';
import { sandbox, SKILL } from '../support/sandbox';

const linksTo = (name: string) =>
  Array.from({ length: 40 }, (_, n) => `${n} \x1b[the ports](${name})${'\nStep.'.repeat(9)}`).join(
    '\n',
  );
const PLACES = ['a', 'b c', '潮汐'].map((name) => `.dsh/skills/${name}`);
const withLinks = (name: string) => ({
  [`${PLACES[0]}/SKILL.md`]: `${skill('a')}${linksTo(name)}\n[last](${name})`,
  [`${PLACES[1]}/SKILL.md`]: `\ufeff${skill('b')}${linksTo(name)}\n`.replaceAll('\n', '\r\n'),
  [`${PLACES[2]}/SKILL.md`]: `${skill('c')}${'Long. '.repeat(200)}[a](${name})\n`,
});
const TOOLS = [
  ['git', 'apply'],
  ['patch', '-p1'],
];

// `patch` for Windows rewrites line ends.
test.each(process.platform === 'win32' ? TOOLS.slice(0, 1) : TOOLS)(
  '%s %s takes the patch, and gives what --write does',
  (program, flag) => {
    const ports = Object.fromEntries(PLACES.map((place) => [`${place}/ports.md`, '']));
    const entries = { ...withLinks('port.md'), ...ports, 'web/AGENTS.md': 'Web.\n' };
    const project = { ...entries, 'AGENTS.md': 'All.\n', 'CLAUDE.md': 'Mine.' };
    const [patched, written] = [sandbox(project), sandbox(project)];
    for (const rule of ['skill/broken-link', 'instructions/overridden']) {
      const args = ['fix', rule, '--harness', 'dsh', '--harness', 'claude-code'];
      const input = patched.run(args).stdout;
      execFileSync(program, [flag], { cwd: patched.at('.'), input });
      expect(written.run([...args, '--write'])).toMatchObject({ status: 0, stdout: input });
    }
    const wanted = {
      ...withLinks('ports.md'),
      'CLAUDE.md': 'Mine.\n\n@AGENTS.md\n',
      'web/CLAUDE.md': '@AGENTS.md\n',
    };
    for (const [path, text] of Object.entries(wanted))
      expect([patched.read(path), written.read(path)]).toEqual([text, text]);
  },
);

test.each([
  ['reference/script', 'Run `npm run deploy`.', 'deploy:prod', 'deploy:staging'],
  ['reference/name', 'Run `/tide-c`.', 'tide-a', 'tide-b'],
  ['skill/broken-link', 'See [it](port.md).', 'ports.md', 'sort.md'],
])('%s changes nothing where there are two candidates, and names both', (rule, text, ...both) => {
  const { run, read } = sandbox({
    [SKILL]: skill('tide-chart') + text,
    [`${SKILL}/../ports.md`]: '',
    [`${SKILL}/../sort.md`]: '',
    '.dsh/skills/tide-a/SKILL.md': skill('tide-a', 'Use for berths.'),
    '.dsh/skills/tide-b/SKILL.md': skill('tide-b', 'Use for knots.'),
    'package.json': '{"scripts": {"deploy:prod": "", "deploy:staging": ""}}',
  });
  const { stdout, stderr } = run(['fix', rule, '--write']);
  expect([stdout, read(SKILL)]).toEqual(['', skill('tide-chart') + text]);
  for (const candidate of both) expect(stderr).toContain(candidate);
});

test.each([
  ['template/near-miss', 'templates: [a.md]', '<<ports>> <<ports>> <<porte>> <<porte>> <<porta>>'],
  ['template/undefined', 'prompts: [a.md]', '---\nvariables: {ports: a, porte: b}\n---\n<<porta>>'],
])('%s does not choose between two variables', (rule, config, text) => {
  const long = (each: string) => each.replaceAll('port', 'harbourport');
  const { run, read } = sandbox({ 'preamble.yaml': config, 'a.md': long(text) });
  expect(run(['fix', rule, '--write']).stderr).toMatch(/ports.*porte/);
  expect(read('a.md')).toBe(long(text));
});

test('new frontmatter keeps the text that was listed', () => {
  const [path, text] = ['.claude/skills/tides/SKILL.md', '\n# Tides: heights\n\nSteps.\n'];
  const { run, read } = sandbox({ [path]: text });
  run(['fix', 'skill/frontmatter', '--write']);
  expect(read(path)).toBe(`---\nname: tides\ndescription: "Tides: heights"\n---\n${text}`);
});

test.skipIf(process.platform === 'win32')(
  'a file behind a link out of the project is neither shown nor changed',
  () => {
    const { run, read, at } = sandbox({ 'AGENTS.md': 'All.\n', '../private.md': 'Secret.\n' });
    fs.symlinkSync('../private.md', at('CLAUDE.md'));
    const { stdout, stderr } = run(['fix', 'instructions/overridden', '--write']);
    expect(stderr).toContain('Changed 0 files');
    expect([stdout, read('../private.md')]).toEqual(['', 'Secret.\n']);
  },
);

test('--fix with --rule applies no other fix', () => {
  const { run, read } = sandbox({ [SKILL]: `\n${skill('Tide_Chart')}` });
  run(['check', '--fix', '--rule', 'skill/frontmatter']);
  expect(read(SKILL)).toBe(skill('Tide_Chart'));
});

test('late triggers are mended for a whole collection, after a review', () => {
  const late = skill('a', 'Prints tides. Use when sailing.');
  const { run, read } = sandbox({ 'skills/a/SKILL.md': late });
  expect(run(['fix', 'skill/trigger-first']).stdout).toContain(
    '+description: Use when sailing. Prints tides.',
  );
  expect(read('skills/a/SKILL.md')).toBe(late);
  run(['fix', 'skill/trigger-first', '--write']);
  expect(read('skills/a/SKILL.md')).toBe(skill('a', 'Use when sailing. Prints tides.'));
});
