import { expect, test } from 'vitest';
import { renamableAt, type Renamable } from '../../../server/src/features/editing';
import { applyEdits } from '../../../server/src/model/edits';
import { at, memoryWorkspace, skill } from '../../support/workspace';

/** The text after a rename to `uptime`, from the skill's `name` or else from an offset in the text. */
function renamed(name: string, text: string, offset?: number) {
  const path = `.claude/skills/${name}/SKILL.md`;
  const { project, files } = memoryWorkspace({ [path]: skill(name), 'CLAUDE.md': text });
  const file = files.tryRead(at(offset === undefined ? path : 'CLAUDE.md'))!;
  const change = (renamableAt({ project, file }, offset ?? 11) as Renamable).to('uptime');
  if ('refusal' in change) throw new Error(change.refusal);
  return applyEdits(
    text,
    change.edits.filter((edit) => edit.path === at('CLAUDE.md')),
  );
}

test.each([
  'Probe GET /NAME first.',
  'Use `GET /NAME`.',
  'Run `echo $NAME` first.',
  '```sh\necho $NAME\n$NAME --all\n```',
  'The endpoint is `/NAME`.',
  '`/NAME` returns 200.',
  'Use the variable `$NAME`.',
  'Logs are in /NAME now.',
  'See [the state](/NAME).',
])('%j is left alone', (template) => {
  for (const name of ['health', 'health-check']) {
    const text = template.replaceAll('NAME', name);
    expect(renamed(name, text)).toBe(text);
  }
});

test.each([
  'Run `/NAME` to check the API.',
  'Use $NAME first.',
  'The /NAME skill knows.',
  'Start with `/NAME --all`.',
  '先运行 `/NAME`。',
])('%j follows', (template) => {
  for (const name of ['health', 'health-check'])
    expect(renamed(name, template.replace('NAME', name))).toBe(template.replace('NAME', 'uptime'));
});

test('a doubtful mention changes only when the rename starts from it', () => {
  expect(renamed('health', '`/health` and `/health`')).toBe('`/health` and `/health`');
  expect(renamed('health', '`/health` and `/health`', 3)).toBe('`/uptime` and `/health`');
});
