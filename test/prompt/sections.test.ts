import { describe, expect, test } from 'vitest';
import { promptRenderer } from '../../server/src/prompt';
import { at } from '../support/workspace';
import { FILE, render, section, withHeader } from './support';

describe('text', () => {
  test.each([
    ['blank lines go, indentation stays', section('a', ' \n  One \n\t\n'), '  One '],
    ['any line ending', 'One\r\nTwo\rThree', 'One\nTwo\nThree'],
    ['a comment that shares its line', 'A\n<!-- section: b --> B', 'A\n<!-- section: b --> B'],
    ['another comment', '<!-- Section: Old notes -->\nA', '<!-- Section: Old notes -->\nA'],
    ['a marker in code', '~~~\n<!-- section: b -->\n~~~', '~~~\n<!-- section: b -->\n~~~'],
    ['a marker without spaces', 'A\n  <!--section:b-->  \nB', 'A\n\nB'],
    ['a leading rule', '---\nJust text.', '---\nJust text.'],
    ['blank lines before frontmatter', '\n---\nvariables: {a: 1}\n---\n<<a>>', '1'],
    ['empty frontmatter', '---\n---\nA', 'A'],
  ])('%s', (_, text, system) => {
    const result = render(text);
    expect(result.system).toBe(system);
    expect(result.check()).toEqual([]);
  });

  test('text before a marker is named after its file, and can be overridden', () => {
    const { parts, system } = render(
      withHeader('include: [parts/*.md]', `Own.\n${section('parts/tone', 'New.')}`),
      { others: { 'parts/rules.system.md': 'Rules.', 'parts/tone.md': 'Old.' } },
    );
    expect(parts.map(({ name }) => name)).toEqual([
      'parts/rules',
      'parts/tone',
      'parts/tone',
      'agent',
    ]);
    expect(system).toBe('Rules.\n\nNew.\n\nOwn.');
  });
});

describe('overriding', () => {
  const text = withHeader(
    'include: [base.md]\nscopes: {review: , audit: {extends: review}}',
    section('last', 'Last.') + section('intro', 'Own.') + section('intro scope=audit', 'Audit.'),
  );
  const base = section('intro', 'Base.') + section('intro scope=review', 'Review.');
  const others = { 'base.md': base };

  test.each([
    [undefined, 'Own.'],
    ['review', 'Review.'],
    ['audit', 'Audit.'],
  ])('in scope %s the nearest wins, in the place of the first', (scope, winner) => {
    expect(render(text, { scope, others }).system).toBe(`${winner}\n\nLast.`);
  });

  test('losers stay in the assembly and link to the winner', () => {
    const { parts, textAt } = render(text, { scope: 'review', others });
    expect(parts.map((part) => [part.text.text, part.status, part.overriddenBy?.label])).toEqual([
      ['Base.', 'overridden', 'intro in scope review'],
      ['Review.', 'loaded', undefined],
      ['Own.', 'overridden', 'intro in scope review'],
      ['Audit.', 'disabled', undefined],
      ['Last.', 'loaded', undefined],
    ]);
    expect(textAt(parts[0]!.overriddenBy!.at)).toBe('<!-- section: intro scope=review -->');
  });

  test('each scope is a choice and a variant', () => {
    const { project } = render(text, { others });
    const session = project.session(promptRenderer, { options: { file: at(FILE) } });
    expect(promptRenderer.choices!(session)).toEqual([
      { option: 'scope', values: ['', 'review', 'audit'], selected: '' },
    ]);
    expect(promptRenderer.variants!(session).map(({ options }) => options.scope)).toEqual([
      'review',
      'audit',
    ]);
  });

  test('two included files clash, unless one includes the other or a third beats both', () => {
    const siblings = { 'a.md': section('x', 'A'), 'b.md': section('x', 'B') };
    const head = withHeader('include: [a.md, b.md]');
    expect(render(head, { others: siblings }).errors).toEqual([
      '`x` is defined in both a.md and b.md, and neither includes the other.',
    ]);
    expect(render(head + section('x', 'C'), { others: siblings }).errors).toEqual([]);
    const nested = { ...siblings, 'b.md': withHeader('include: a.md', section('x', 'B')) };
    expect(render(head, { others: nested })).toMatchObject({ system: 'B', errors: [] });
  });

  test('an empty section removes what it overrides', () => {
    const body = section('a', 'A') + section('a scope=s', '');
    expect(render(withHeader('scopes: {s: }', body), { scope: 's' }).system).toBeUndefined();
  });

  test('a complete section counts only where it is sent', () => {
    const body =
      section('a', 'A') + section('b complete scope=s', 'B') + section('c complete scope=t', 'C');
    const prompt = withHeader('scopes: {s: , t: }', body);
    expect(render(prompt).system).toBe('A');
    const result = render(prompt, { scope: 's' });
    expect(result).toMatchObject({ system: 'B', errors: [] });
    expect(result.parts[0]!.overriddenBy!.label).toBe('the complete section b in scope s');
    expect(result.check()).toEqual([
      'section/complete <!-- section: b complete scope=s -->',
      'section/complete <!-- section: c complete scope=t -->',
    ]);
  });
});

describe('contexts', () => {
  const body = `${section('a', 'A')}<!-- context: a -->\nNow.`;

  test('have names of their own, and a header only when one is sent', () => {
    const header = 'contextHeader: |\n  Facts:';
    expect(render(withHeader(header, body)).channel('context')?.text).toBe('Facts:\n\nNow.');
    const off = render(withHeader(`${header}\nincludeRuntimeContext: false`, `${body} <<typo>>`));
    expect(off.channel('context')).toBeUndefined();
    expect(off.errors).toEqual([]);
  });

  test("an included file's settings do not count", () => {
    const settings = 'includeRuntimeContext: false\ncontextHeader: H\nbudget: 0\ntoolOrder: [x]';
    const result = render(withHeader('include: [b.md]'), {
      others: { 'b.md': withHeader(settings, body) },
    });
    expect(result.channel('context')?.text).toBe('Now.');
    expect(result.check()).toEqual([]);
  });
});

test('the budget counts bytes with the blank lines, and gives one finding for all scopes', () => {
  const body = section('a', '你好') + section('b', 'B') + section('c scope=s', 'C');
  const fits = render(withHeader('budget: 12\nscopes: {s: }', body), { scope: 's' });
  expect(fits.assembly.budgets![0]!.shares.map(({ size }) => size)).toEqual([6, 3, 3]);
  expect(fits.check()).toEqual([]);
  const over = render(withHeader('budget: 8\nscopes: {s: }', body));
  expect(over.errors).toEqual([]);
  expect(over.check()).toEqual(['prompt/budget 8']);
});

test('globs expand in code-unit order, and pass over the file itself and hidden folders', () => {
  const others = Object.fromEntries(
    ['b.md', 'Z.md', 'a/x.md', 'a-b.md', '.old/x.md', 'node_modules/x.md'].map((path) => [
      path,
      path,
    ]),
  );
  expect(render(withHeader('include: ["**/*.md"]'), { others }).system).toBe(
    'Z.md\n\na-b.md\n\na/x.md\n\nb.md',
  );
  expect(render(withHeader('include: ["[x].md"]'), { others: { '[x].md': 'X' } }).system).toBe('X');
});
