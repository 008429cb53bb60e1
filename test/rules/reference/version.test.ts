import { describe, expect, test } from 'vitest';
import { check } from '../check';

const npm = (dependencies: object) => JSON.stringify({ dependencies });

describe('a major version', () => {
  const NOW = {
    'package.json': npm({
      react: '^19.1.0',
      'react-router': '7.0.0',
      next: '~16.0.1',
      tailwindcss: '^4',
      '@angular/core': '>=18',
      vite: '^5 || ^6',
    }),
    'api/pyproject.toml': '[project]\ndependencies = ["pydantic[email]>=2.5,<3"]\n',
    'cli/Cargo.toml': '[dependencies]\nclap = { version = "4.5" }\n',
    'go.mod': 'module a\n\nrequire (\n\tgithub.com/go-chi/chi/v5 v5.0.1\n)\n',
  };

  test.each([
    ['We use React 18.', 'We use React 19.'],
    ['\ufeff- **React** 18.2, and more\r\n', '\ufeff- **React** 19, and more\r\n'],
    ['React Router 6 has it.', 'React Router 7 has it.'],
    ['| Next.js 15 (App Router) |', '| Next.js 16 (App Router) |'],
    ['Tailwind CSS v3 styles it.', 'Tailwind CSS v4 styles it.'],
    ['框架是 Angular 17。', '框架是 Angular 18。'],
    ['Install `react@18`.', 'Install `react@19`.'],
    ['Models use pydantic v1.', 'Models use pydantic v2.'],
    ['Flags use clap 3.x here.', 'Flags use clap 4 here.'],
    ['Routes use chi v4.', 'Routes use chi v5.'],
  ])('in %j is left behind', (text, mended) => {
    const result = check({ 'AGENTS.md': text, ...NOW });
    expect(result.fix('reference/version')).toMatchObject({ text: mended, left: [] });
  });

  test.each([
    'We use React 19 and Vite 5.',
    'It needs React 18+, or Angular 17 or later.',
    'We migrated to hooks in React 16.',
    'Do not write React 17 code.',
    'Format with React (2 spaces).',
    'Next 3 steps: read the next 2 and stop.',
  ])('in %j is not', (text) => expect(check({ 'AGENTS.md': text, ...NOW }).found).toEqual([]));

  test('is read from the last line of a go.mod that ends without a line break', () => {
    const result = check({
      'AGENTS.md': 'Routes use chi v4.',
      'go.mod': 'module a\n\nrequire github.com/go-chi/chi/v5 v5.0.1',
    });
    expect(result.fix('reference/version')).toMatchObject({ text: 'Routes use chi v5.' });
  });

  test("is that of the file's own package, or else the lowest of all", () => {
    const result = check({
      'AGENTS.md': 'We use React 18.',
      'old/package.json': npm({ react: '18.3.1' }),
      'web/package.json': npm({ react: '19.0.0' }),
      'web/AGENTS.md': 'This one uses React 18.',
    });
    expect([result.in('AGENTS.md').length, result.in('web/AGENTS.md').length]).toEqual([0, 1]);
  });
});
