import { describe, expect, test, vi } from 'vitest';
import { mayBePrompt } from '../../client/src/documents';
import { recordOf } from '../../server/src/engine';
import { promptFilesOf } from '../../server/src/engine/runs/prompt-files';
import type { MemoryEntry } from '../support/memory-disk';
import { at, memoryWorkspace, skill } from '../support/workspace';
import { section, withHeader } from './support';

const TYPO = withHeader('variables:\n  customer:', 'Greet <<customer>>. Thank <<custmer>>.\n');
const MARKED = section('greeting', 'Thank <<custmer>>.');
const FOUND = ['template/undefined <<custmer>>'];

function space(entries: Record<string, MemoryEntry>) {
  const made = memoryWorkspace(entries);
  const brief = (findings: ReturnType<typeof made.findings>) =>
    findings.map(({ rule, at }) => `${rule} ${made.textAt(at)}`);
  return {
    ...made,
    named: (path: string) => brief(made.findings(path)),
    walked: () => brief(made.allFindings()),
  };
}

describe('a prompt file by what it holds', () => {
  test.each([
    'prompt.md',
    'prompt.txt',
    'agent.prompt.md',
    'src/Prompts/deep/reply.markdown',
    'SYSTEM_PROMPT.TXT',
  ])('%s is found by a walk', (path) => {
    expect(space({ [path]: TYPO }).walked()).toEqual(FOUND);
    expect(space({ [path]: MARKED }).walked()).toEqual(FOUND);
  });

  test.each([
    ['CRLF', TYPO.replaceAll('\n', '\r\n')],
    ['a BOM', `\ufeff${TYPO}`],
    ['a blank line first', `\n${TYPO}`],
  ])('with %s', (_, text) => {
    expect(space({ 'prompt.md': text }).walked()).toEqual(FOUND);
    expect(mayBePrompt(text)).toBe(true);
  });

  test('lone carriage returns are named as the fault', () => {
    const { findings } = space({ 'prompt.md': TYPO.replaceAll('\n', '\r') });
    expect(findings('prompt.md')[0]?.message).toContain('lone carriage return');
  });

  test('elsewhere, or ignored, it is judged only when named', () => {
    const { walked, named } = space({
      'reply.md': TYPO,
      'prompt.md': TYPO,
      '.gitignore': 'prompt.md',
    });
    expect(walked()).toEqual([]);
    expect([named('reply.md'), named('prompt.md')]).toEqual([FOUND, FOUND]);
  });

  test.each([
    [
      'an editor’s prompt',
      withHeader('mode: agent\ntools: [search]\ndescription: Hi', '${input:a}'),
    ],
    ['variables alone', withHeader('variables: {a: 1}\nlayout: post', '`<<interface>>`')],
    ['a marker in code', `\`\`\`\n${MARKED}\`\`\`\n`],
    ['a comment', '<!-- section: Getting started -->\n<!-- context: why -->\n'],
  ])('%s makes none', (_, text) => {
    const { project, named } = space({ 'a.prompt.md': text });
    expect(recordOf(project, at('a.prompt.md')).kind).toBeUndefined();
    expect(named('a.prompt.md')).toEqual([]);
  });

  test('what a harness loads is none', () => {
    const loaded = {
      'prompts/AGENTS.md': MARKED,
      'prompts/imported.md': MARKED,
      '.claude/skills/prompt/SKILL.md': skill('prompt') + MARKED,
      '.dsh/skills/prompt-flat.md': skill('prompt-flat') + MARKED,
    };
    const { project, named } = space({ ...loaded, 'CLAUDE.md': '@prompts/imported.md\n' });
    expect(promptFilesOf(project)).toEqual([]);
    for (const path of Object.keys(loaded)) expect(named(path)).not.toContain(FOUND[0]);
  });

  test.each(['main.system.md', 'prompts/main.md', 'main.md'])(
    'a part is judged through %s',
    (main) => {
      const include = `${main.includes('/') ? '' : 'prompts/'}parts/*.md`;
      const { walked, named } = space({
        [main]: withHeader(`include: ['${include}']\nvariables: {customer: Ann}`),
        'prompts/parts/a.md': section('a', '<<customer>> <<custmer>>'),
        'prompts/parts/b.md': '<<customer>>',
      });
      expect(walked()).toEqual(FOUND);
      expect([named('prompts/parts/a.md'), named('prompts/parts/b.md')]).toEqual([FOUND, []]);
    },
  );

  test('so is a part that no walk comes to', () => {
    const { named } = space({
      'main.md': withHeader('include: [parts/a.md, parts/b.md]\nvariables: {customer: Ann}'),
      'parts/a.md': section('a', '<<customer>>'),
      'parts/b.md': '<<custmer>>',
    });
    expect([named('parts/a.md'), named('parts/b.md')]).toEqual([[], FOUND]);
  });

  test('typing the marker turns it on and deleting it off, with no new walk', () => {
    const { files, walked } = space({ 'prompt.md': '', 'other/notes.md': '' });
    files.setBuffer(at('prompt.md'), 'Thank');
    expect(walked()).toEqual([]);
    const list = vi.spyOn(files, 'listOrFault');
    files.setBuffer(at('prompt.md'), MARKED);
    expect(walked()).toEqual(FOUND);
    files.setBuffer(at('prompt.md'), 'Thank <<custmer>>.');
    expect(walked()).toEqual([]);
    expect(list).not.toHaveBeenCalledWith(at('other'));
  });
});

describe('a file under `templates`', () => {
  const template = (text: string) => {
    const made = space({ 'preamble.yaml': 'templates: [reply.txt]', 'reply.txt': text });
    const assemble = (variables = {}) =>
      made.assemble('prompt', { options: { file: at('reply.txt') }, variables });
    return { ...made, assemble };
  };

  test('its variables are listed and filled with no declaration', () => {
    const { assemble, walked } = template('<<a>> <<scope>> <<a>> `<<b>>` <<<END>>> <<EOF >> log');
    expect(walked()).toEqual([]);
    expect(assemble().inputs?.map(({ name, value }) => [name, value])).toEqual([
      ['a', undefined],
      ['scope', undefined],
    ]);
    expect(assemble().refusals).toHaveLength(2);
    const { refusals, channels } = assemble({ a: '1', scope: '2' });
    expect(refusals).toEqual([]);
    expect(channels[0]?.parts[0]?.text.text).toBe('1 2 1 `<<b>>` <<<END>>> <<EOF >> log');
  });

  test('frontmatter of another program is not judged', () => {
    expect(template(withHeader('mode: agent\ntools: [search]', '<<a>>')).walked()).toEqual([]);
    expect(template(withHeader('variables: {a: 1}\nmode: x', '<<a>>')).walked()).toEqual([
      'prompt/invalid mode',
    ]);
  });

  test('under `prompts`, a variable still needs its declaration', () => {
    const { files, walked } = template('<<custmer>>');
    expect(walked()).toEqual([]);
    files.setBuffer(at('preamble.yaml'), 'prompts: [reply.txt]');
    expect(walked()).toEqual(FOUND);
  });
});

test.each([
  ['Thank <<customer>>.', true],
  [MARKED, true],
  ['# Notes\n\n```mermaid\n<<interface>>\n```\n\n`<<name>>`, a << b, cat <<EOF', false],
  [withHeader('title: Hi', 'variables: none'), false],
])('whether %j is worth a server', (text, isWorth) => expect(mayBePrompt(text)).toBe(isWorth));
