import * as prettier from 'prettier';
import { configSchema } from './config-schema';
import { rulesPage } from './rules-page';

/** The text of each generated file, by its path from the repository's root. */
export async function generatedFiles(): Promise<Map<string, string>> {
  const files = new Map([
    ['docs/rules.md', rulesPage()],
    ['schemas/preamble.schema.json', JSON.stringify(configSchema())],
  ]);
  for (const [filepath, text] of files) {
    const options = await prettier.resolveConfig(filepath);
    files.set(filepath, await prettier.format(text, { ...options, filepath }));
  }
  return files;
}
