import { describe, expect, it } from 'vitest';
import { fieldOf, itemsOf, toPlain, valueAt, type DataNode } from '../../server/src/syntax/data';
import { parseToml } from '../../server/src/syntax/toml';

const SAMPLE = [
  '# size = 1',
  'size = 32_768 # [not.a.table]',
  'names = ["a ] b", \'c\',\n  # "d"\n  "e"]',
  'prose = """\nsize = 2 \\""" \n[x]"""',
  'when = 1979-05-27 07:32:00Z',
  'deep.er = { on = true, list = [{ n = 1 }] }',
  '[projects."/my \\u0061pp"]',
  'size = 3',
  '[[rule]]',
  'name = "first"',
  '[[rule]]',
  'name = "second"',
  '[rule.extra]',
  'n = 4',
].join('\n');

describe.each(['\n', '\r\n'])('with %j line endings', (eol) => {
  const text = SAMPLE.replaceAll('\n', eol);
  const { root, faults } = parseToml(text);
  const source = (node?: Pick<DataNode, 'start' | 'end'>) => text.slice(node!.start, node!.end);

  it('gives the values', () => {
    expect(faults).toEqual([]);
    expect(toPlain(root)).toMatchObject({
      size: 32768,
      names: ['a ] b', 'c', 'e'],
      deep: { er: { on: true, list: [{ n: 1 }] } },
      rule: [{ name: 'first' }, { name: 'second', extra: { n: 4 } }],
    });
  });

  it('places each value, whatever comments and strings hold', () => {
    expect(source(valueAt(root, 'size'))).toBe('32_768');
    expect(itemsOf(valueAt(root, 'names')).map(source)).toEqual(['"a ] b"', "'c'", '"e"']);
    expect(source(valueAt(root, 'when'))).toBe('1979-05-27 07:32:00Z');
    expect(source(itemsOf(valueAt(root, 'deep', 'er', 'list'))[0])).toBe('{ n = 1 }');
    expect(source(fieldOf(valueAt(root, 'projects'), '/my app')!.key)).toBe('"/my \\u0061pp"');
    expect(source(valueAt(root, 'projects', '/my app', 'size'))).toBe('3');
  });

  it('places the keys of each table in a list', () => {
    const [first, second] = itemsOf(valueAt(root, 'rule'));
    expect(source(valueAt(first, 'name'))).toBe('"first"');
    expect(source(valueAt(second, 'name'))).toBe('"second"');
    expect(source(valueAt(second, 'extra', 'n'))).toBe('4');
  });

  it('places a fault', () => {
    const broken = `a = 1${eol}b = nope${eol}`;
    const [fault] = parseToml(broken).faults;
    expect(broken.slice(fault!.start, fault!.end)).toBe('nope');
    expect(String(fault!.message)).toMatch(/^The TOML is invalid here: [^\n]+\.$/);
  });
});

it('refuses deep nesting, by brackets or by keys', () => {
  expect(parseToml(`a = ${'['.repeat(100_000)}`).faults).toHaveLength(1);
  expect(parseToml(`${'a.'.repeat(20_000)}a = 1`).faults[0]!.kind).toBe('limit');
});
