import fs from 'node:fs';
import ts from 'typescript';

/** The library's types, and its ES module. That shares the CommonJS one, so there is one `PromptError`. */
export function writeLibraryFaces(entry: string): void {
  const types = ts.transpileDeclaration(fs.readFileSync(entry, 'utf8'), {}).outputText;
  const names = [...types.matchAll(/^export declare (?:function|class) (\w+)/gm)].map(
    ([, name]) => name,
  );
  fs.writeFileSync('dist/prompt.d.ts', types);
  fs.writeFileSync('dist/prompt.d.mts', "export * from './prompt.js';\n");
  fs.writeFileSync(
    'dist/prompt.mjs',
    `import library from './prompt.js';\nexport const { ${names.join(', ')} } = library;\n`,
  );
}
