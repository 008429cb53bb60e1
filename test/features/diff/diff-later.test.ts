import { expect, test } from 'vitest';
import { skill } from '../../support/workspace';
import { repository } from '../../support/repository';

const SETTINGS = '.claude/settings.json';
const TIDES = '.claude/skills/tides/SKILL.md';
const CLAUDE = { harness: 'claude-code' };
const subagent = (more = '') =>
  `---\nname: review\ndescription: Use for reviews.\n${more}---\nYou review.\n`;

function lossesOf(repo: ReturnType<typeof repository>, options = CLAUDE) {
  return repo
    .diff(options)
    .targets.flatMap(({ changes }) => changes.filter(({ change }) => change === 'lost'));
}

test.each([
  ['web/CLAUDE.md', 'Web.\n', { claudeMdExcludes: ['**/web/CLAUDE.md'] }],
  ['web/.claude/rules/a.md', '---\npaths: "*.ts"\n---\nA.\n', { claudeMdExcludes: ['**/a.md'] }],
  ['.claude/rules/a.md', '---\npaths: "*.ts"\n---\nA.\n', { claudeMdExcludes: ['**/a.md'] }],
  [`web/${TIDES}`, skill('tides'), { skillOverrides: { tides: 'off' } }],
])('a setting at the root that keeps %s away is a loss', (file, text, settings) => {
  const repo = repository({ 'CLAUDE.md': 'Root.\n', [file]: text });
  repo.write(SETTINGS, JSON.stringify(settings));
  expect(lossesOf(repo)).toMatchObject([
    {
      path: repo.at(file),
      isOnDemand: true,
      folders: [repo.at('.')],
      reason: expect.stringContaining(Object.keys(settings)[0]!),
    },
  ]);
  repo.git('add', '-A');
  repo.git('commit', '-m', 'Exclude');
  repo.remove(SETTINGS);
  expect(repo.changes(CLAUDE)).toEqual([expect.stringMatching(/^restored /)]);
});

test('an edit of a nested file shows once, and does not hide its loss from above', () => {
  const repo = repository({ 'CLAUDE.md': 'Root.\n', 'web/CLAUDE.md': 'Web.\n' });
  repo.write('web/CLAUDE.md', 'The web.\n');
  expect(repo.changes(CLAUDE)).toEqual(['changed web/CLAUDE.md 4']);
  repo.write(SETTINGS, '{"claudeMdExcludes": ["**/web/CLAUDE.md"]}');
  expect(repo.changes(CLAUDE)).toEqual(['lost web/CLAUDE.md -5', 'changed web/CLAUDE.md 4']);
});

test('a nested file that now comes at the start is not lost', () => {
  const repo = repository({ 'CLAUDE.md': 'Root.\n', 'web/CLAUDE.md': 'Web.\n' });
  repo.write('CLAUDE.md', 'See @web/CLAUDE.md\n');
  expect(lossesOf(repo)).toEqual([]);
});

test('a nested file that Gemini CLI no longer takes for one is lost from the root', () => {
  const repo = repository({ 'web/GEMINI.md': 'Web.\n', 'web/NOTES.md': 'Notes.\n' });
  repo.write('.gemini/settings.json', '{"context": {"fileName": ["NOTES.md", "GEMINI.md"]}}');
  repo.git('add', '-A');
  repo.git('commit', '-m', 'Name');
  repo.remove('.gemini');
  expect(lossesOf(repo, { harness: 'gemini' })).toMatchObject([{ path: repo.at('web/NOTES.md') }]);
});

test('a skill that is newly cut when it is loaded is a loss', () => {
  const file = '.dsh/skills/tides/SKILL.md';
  const repo = repository({ [file]: skill('tides') });
  repo.write(file, skill('tides') + 'Mind the tide here.\n'.repeat(5000));
  expect(lossesOf(repo, { harness: 'dsh' })).toMatchObject([
    { path: repo.at(file), isOnDemand: true, after: { status: 'truncated' } },
  ]);
});

test('the body of a skill that only the user starts is compared', () => {
  const text = skill('tides').replace('---\n', '---\ndisable-model-invocation: true\n');
  const repo = repository({ [TIDES]: text });
  repo.write(TIDES, `${text}More.\n`);
  expect(repo.changes(CLAUDE)).toEqual(['changed tides 6']);
});

test('what a subagent no longer gets is a loss, and what all get anew shows once', () => {
  const file = '.claude/agents/review.md';
  const repo = repository({ 'CLAUDE.md': 'Root.\n', [file]: subagent() });
  repo.write('CLAUDE.md', 'The root.\n');
  expect(repo.changes(CLAUDE)).toEqual(['changed CLAUDE.md 4']);
  repo.write(file, subagent('omitClaudeMd: true\n'));
  expect(lossesOf(repo)).toMatchObject([
    { path: repo.at('CLAUDE.md'), reason: expect.stringMatching(/`review`.*omitClaudeMd/) },
  ]);
});
