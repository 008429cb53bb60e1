import { describe, expect, test } from 'vitest';
import { applyEdits } from '../../server/src/model/edits';
import { prosePlaceholders } from '../../server/src/syntax/prompt';
import { at, memoryWorkspace, ROOT, skill } from '../support/workspace';
import { inWords } from '../support/in-words';
import { FILE, render, section, withHeader } from './support';
import { PLATFORM } from '../support/system';

test('built-in variables have values, and can be replaced', () => {
  const body =
    '<<os>> <<cwd>> <<date>> [<<scope>>] [<<tools.json>><<tools.xml>><<tools.markdown>>]';
  const os = { linux: 'Linux', darwin: 'Darwin', win32: 'Windows' }[PLATFORM];
  expect(render(body).system).toBe(`${os} ${ROOT} 2026-01-02 [] []`);
  expect(render(withHeader('variables: {os: Plan 9}', '<<os>>')).system).toBe('Plan 9');
});

test('the caller beats a scope, which beats the including file, which beats the included one', () => {
  const others = {
    'b.md': withHeader('variables: {v: base}\nscopes: {s: {variables: {v: scope}}}'),
  };
  const text = withHeader('include: [b.md]\nvariables: {v: own}', '<<v>>');
  expect(render(text, { others }).system).toBe('own');
  expect(render(text, { others, scope: 's' }).system).toBe('scope');
  expect(render(text, { others, scope: 's', variables: { v: '' } }).system).toBeUndefined();
});

test('included files may agree on a variable, but not differ', () => {
  const including = (a: string, b: string) =>
    render(withHeader('include: [a.md, b.md]', '<<v>>'), {
      others: {
        'a.md': withHeader(`variables: {v: ${a}}`),
        'b.md': withHeader(`variables: {v: ${b}}`),
      },
    });
  expect(including('x', 'x').errors).toEqual([]);
  expect(including('x', 'y').check()).toEqual(['prompt/invalid v']);
});

test('a value maps to its placeholder and its declaration', () => {
  const { channel, textAt } = render(
    withHeader('scopes: {s: {variables: {who: you}}}', 'Hi\r\n<< who >>!'),
    { scope: 's' },
  );
  const span = channel('system')!.spans.find(({ variable }) => variable)!;
  expect([span.start, span.end, textAt(span.source)]).toEqual([3, 6, '<< who >>']);
  expect([span.variable!.origin, textAt(span.variable!.declaration!)]).toEqual(['scope s', 'who']);
});

test('a variable with no value is no finding, but stops rendering and is an input', () => {
  const result = render(
    withHeader(
      'variables:\n  model: {description: Its name}\n  on: true',
      section('a when=on', 'On <<model>>.'),
    ),
  );
  expect(result.check()).toEqual([]);
  expect(result.system).toBe('On <<model>>.');
  expect(result.assembly.refusals?.map(inWords)).toMatchObject([
    { message: 'The variable `model` has no value.', unfilled: 'model' },
  ]);
  expect(result.assembly.inputs).toMatchObject([
    { name: 'model', value: undefined, description: 'Its name', isSwitch: false },
    { name: 'on', value: 'true', isSwitch: true },
  ]);
});

test('text that is not sent is checked, but stops nothing', () => {
  const result = render(section('a', 'A') + section('b when=typo', '<<gone>> `<<code>>`'));
  expect(result.errors).toEqual([]);
  expect(result.check()).toEqual(['template/undefined when=typo', 'template/undefined <<gone>>']);
});

test.each([
  ['', false],
  ['false', false],
  ['False', false],
  ['0', false],
  ['no', true],
  ['0.0', true],
])('`when` takes %j as %s', (v, isTrue) => {
  const body = section('a when=v', 'yes') + section('a unless=v', 'no');
  expect(render(body, { variables: { v } }).system).toBe(isTrue ? 'yes' : 'no');
});

test('`values` limits the caller, a scope and a comparison', () => {
  const head = 'variables: {v: {default: a, values: [a, b c]}}';
  const body = section('x when=v:"b c"', 'X');
  expect(render(withHeader(head, body), { variables: { v: 'b c' } }).system).toBe('X');
  expect(render(withHeader(head, body), { variables: { v: 'z' } }).errors).toEqual([
    '`v` cannot be `z`. Its values are: a, b c.',
  ]);
  const scoped = withHeader(
    `${head}\nscopes: {s: {variables: {v: q}}}`,
    section('x when=v:r', 'X'),
  );
  expect(render(scoped).check()).toEqual(['prompt/invalid q', 'prompt/invalid r']);
});

describe('fixes', () => {
  function fixed(text: string, title: RegExp) {
    const fixes = render(text)
      .findings(FILE)
      .flatMap((finding) => finding.fixes);
    return applyEdits(text, fixes.find((fix) => title.test(fix.title))!.edits);
  }

  test('the nearest name', () => {
    expect(fixed('<< dtae >>', /Change/)).toBe('<< date >>');
  });

  test.each([
    ['<<v>>', '---\nvariables:\n  v:\n---\n<<v>>'],
    [
      '---\r\nbudget: 99\r\n---\r\n<<v>>',
      '---\r\nbudget: 99\r\nvariables:\r\n  v:\r\n---\r\n<<v>>',
    ],
    [withHeader('variables:', '<<v>>'), withHeader('variables:\n  v:', '<<v>>')],
    [
      withHeader('variables:\n    os: x # c', '<<os>><<v>>'),
      withHeader('variables:\n    os: x # c\n    v:', '<<os>><<v>>'),
    ],
    [
      withHeader('variables: {os: x}', '<<os>><<v>>'),
      withHeader('variables: {v: null, os: x}', '<<os>><<v>>'),
    ],
  ])('declaring in %j', (text, expected) => {
    expect(fixed(text, /Declare/)).toBe(expected);
    expect(render(expected).check()).toEqual([]);
  });

  test.each([
    ['variables:\n  v:\n    default: 1\n  a: 1', 'variables:\n  a: 1'],
    ['variables: {v: 1, a: 1}', 'variables: {a: 1}'],
    ['variables: {a: 1, v: }', 'variables: {a: 1}'],
  ])('removing from %j', (yaml, expected) => {
    expect(fixed(withHeader(yaml, '<<a>>'), /Remove/)).toBe(withHeader(expected, '<<a>>'));
  });
});

test('an AGENTS.md or a skill named under `prompts` is a template', () => {
  const { allFindings, textAt } = memoryWorkspace({
    'preamble.yaml': 'prompts: [AGENTS.md, "**/SKILL.md"]',
    'AGENTS.md': withHeader('variables: {team: }', '<<team>> <<taem>>'),
    '.agents/skills/tides/SKILL.md': `${skill('tides', 'Use when in <<port>>.', 'license: MIT\nvariables: {port: }\n')}<<prot>>`,
  });
  expect(allFindings().map(({ rule, at }) => `${rule} ${textAt(at)}`)).toEqual([
    'template/undefined <<prot>>',
    'template/undefined <<taem>>',
  ]);
});

test('placeholders in prose leave out code, escapes and delimiters', () => {
  const text = '<<a>> `<<b>>` \\<<c>> <<<END>>> <<EOF << 名字 >>\n\n```\n<<d>>\n```';
  const file = memoryWorkspace({ 'a.md': text }).files.tryRead(at('a.md'))!;
  expect(prosePlaceholders(file, 9).map(({ variable }) => variable.name)).toEqual(['a', '名字']);
});

test.each([
  ['False', false],
  ['FALSE', false],
  ['0', false],
  ["''", false],
  ['null', false],
  ['True', true],
  ['1', true],
])('a switch whose default is %s says whether it is on', (typed, isOn) => {
  const text = withHeader(`variables: {brief: ${typed}}`, section('a when=brief', 'Be brief.'));
  const { assembly, system } = render(text);
  expect(assembly.inputs).toMatchObject([{ name: 'brief', isSwitch: true, isOn }]);
  expect(system === 'Be brief.').toBe(isOn);
});

test('an empty value from the caller beats a default', () => {
  const text = withHeader('variables: {tone: calm}', 'Be [<<tone>>].');
  expect(render(text, { variables: { tone: '' } }).system).toBe('Be [].');
});
