import fs from 'node:fs';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { LIMITS } from '../../server/src/files/limits';
import { FILE, render, section, withHeader } from './support';

test.each([
  ['<!-- section: -->', '<!-- section: -->'],
  ['<!-- section: a', '<!-- section: a'],
  ['<!-- section：a -->', '：'],
  ['<!-- section: a order=Infinity -->', 'order=Infinity'],
  ['<!-- section: a order= -->', 'order='],
  ['<!-- section: a order=1 order=2 -->', 'order'],
  ['<!-- section: a scpoe=s -->', 'scpoe'],
  ['<!-- section: a scope=gone -->', 'gone'],
  ['<!-- section: a unless=1 -->', 'unless=1'],
  ['<!-- context: a complete -->', 'complete'],
])('the marker %s is an error, and the text around it stays', (marker, range) => {
  const result = render(`Before.\n${marker}\nAfter.`);
  expect(result.check()).toEqual([`prompt/invalid ${range}`]);
  expect(result.errors).toHaveLength(1);
  expect(result.parts.map(({ text }) => text.text)).toEqual(['Before.', 'After.']);
});

test.each([
  ['variables: [a]', '[a]'],
  ['variables: {1st: a}', '1st'],
  ['scopes: {a: {extends: b}}', 'b'],
  ['scopes: {a: {extends: b}, b: {extends: a}}', 'b'],
  ['placeholders: curly', 'curly'],
  ['budget: 1kb', '1kb'],
  ['includeRuntimeContext: never', 'never'],
  ['include: ["gone/*.md"]', 'gone/*.md'],
  ['tools: [{description: x}]', '{description: x}'],
  ['tools: [{name: a}, {name: "a"}]', 'a'],
  ['tools: [{name: a}]\ntoolOrder: [a, a]', 'a'],
  ['vari', 'vari'],
])('the frontmatter %j is an error, and the text stays', (yaml, range) => {
  const result = render(withHeader(yaml, 'Text.'));
  expect(result.check()).toEqual([`prompt/invalid ${range}`]);
  expect(result.errors).toHaveLength(1);
  expect(result.system).toBe('Text.');
});

test('broken frontmatter gets one finding, not one for each variable and scope', () => {
  const body = section('a', '<<v>>') + section('b scope=s', 'B');
  for (const text of [withHeader('variables: {a: "', body), `---\nvariables:\n\n${body}`]) {
    const result = render(text);
    expect(result.findings(FILE).map(({ rule }) => rule)).toEqual(['prompt/invalid']);
    expect(result.system).toBe('<<v>>');
  }
});

test('an unknown key is a warning that names the nearest one', () => {
  const { errors, findings } = render(withHeader('varaibles:', 'Text.'));
  expect(errors).toEqual([]);
  expect(findings(FILE)).toMatchObject([
    { severity: 'warning', message: expect.stringContaining('Did you mean `variables`?') },
  ]);
});

test('a cycle is named, and each file still joins', () => {
  const { errors, system } = render(withHeader('include: [a.md]', 'Own.'), {
    others: { 'a.md': withHeader(`include: [${FILE}]`, 'A.') },
  });
  expect(errors).toEqual([expect.stringContaining(`${FILE} → a.md → ${FILE}`)]);
  expect(system).toBe('A.\n\nOwn.');
});

test('a binary include is reported where it is', () => {
  const result = render(withHeader('include: [a.md]', 'Own.'), { others: { 'a.md': 'a\0b' } });
  expect(result.findings('a.md').map(({ rule }) => rule)).toEqual(['file/encoding']);
  expect(result).toMatchObject({ system: 'Own.', errors: [expect.stringContaining('binary')] });
});

test('an untrusted project includes nothing from outside', () => {
  const text = withHeader('include: [../secret.md]', 'Own.');
  const others = { '/secret.md': 'Secret.' };
  expect(render(text, { others }).system).toBe('Secret.\n\nOwn.');
  expect(render(text, { others, trusted: false })).toMatchObject({
    system: 'Own.',
    errors: [expect.stringContaining('outside the project')],
  });
});

test('expansion and nesting stop at their limits', () => {
  const bomb = render(withHeader(`variables: {v: ${'x'.repeat(100_000)}}`, '<<v>>'.repeat(1000)));
  expect(bomb.check()).toEqual(['file/limit <<v>>']);
  expect(bomb.system!.length).toBeLessThan(LIMITS.expandedLength + 5000);

  const levels = Array.from({ length: 40 }, (_, n) => [
    `${n}.md`,
    withHeader(`include: [${n + 1}.md]`, 'x'),
  ]);
  const deep = render(withHeader('include: [0.md]'), { others: Object.fromEntries(levels) });
  expect(deep.check()).toEqual([`file/limit ${LIMITS.includeDepth}.md`]);
  expect(deep.parts).toHaveLength(LIMITS.includeDepth);
});

test('an example that is cut anywhere still assembles, with true spans', () => {
  const example = fs.readFileSync('examples/travel-assistant/travel.system.md', 'utf8');
  const offset = fc.nat(example.length);
  const property = fc.property(offset, fc.nat(60), (start, length) => {
    const text = example.slice(0, start) + example.slice(start + length);
    const { parts, assembly, textAt, errors } = render(text, { scope: 'hotels' });
    expect(errors.join()).not.toContain('failed to model');
    expect(parts.length).toBeGreaterThan(0);
    for (const { at } of assembly.causes!) expect(at.end).toBeLessThanOrEqual(text.length);
    for (const part of parts) {
      for (const span of part.text.spans.filter(({ exact }) => exact)) {
        expect(textAt(span.source)).toBe(part.text.text.slice(span.start, span.end));
      }
    }
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});

test('too many scopes are not all checked, but each can be rendered', () => {
  const names = Array.from({ length: 400 }, (_, n) => `s${n}`);
  const body = names.map((name) => section(`a scope=${name}`, name)).join('');
  const text = withHeader(`scopes: {${names.join(', ')}}`, body);
  const { assembly, textAt, ...result } = render(text, { scope: 's399' });
  expect(result).toMatchObject({ system: 's399', errors: [] });
  expect(assembly.causes!.map(({ code, at }) => `${code} ${textAt(at)}`)).toEqual(['limit s249']);
});

test('a missing include hides no undeclared variable, and makes none unused', () => {
  const result = render(withHeader('include: [gone.md]\nvariables: {a: 1}', '<<typo>>'));
  expect(result.check()).toEqual(['prompt/invalid gone.md', 'template/undefined <<typo>>']);
});

test.each([
  ['<!-- Section: rules -->', ['prompt/invalid Section']],
  ['  <!-- CONTEXT: today order=1 -->', ['prompt/invalid CONTEXT']],
  ['<!-- Context: written for the night shift -->', []],
])('%s is sent as text, and reported if it has the shape of a marker', (comment, findings) => {
  const result = render(`Before.\n${comment}\nAfter.`);
  expect(result.system).toBe(`Before.\n${comment}\nAfter.`);
  expect(result.check()).toEqual(findings);
});

test('a name with nothing in common is not suggested', () => {
  expect(render('Hello <<me>>.').errors).toEqual([expect.not.stringContaining('`os`')]);
});
