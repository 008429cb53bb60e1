import fs from 'node:fs';
import * as prettier from 'prettier';
import { agentFiles, withAgentFiles } from './agent-files';
import { configSchema } from './config-schema';
import { withHarnessTable } from './harness-table';
import { readCases, recordedKinds } from './recorded-kinds';
import { rulesPage } from './rules-page';

/** The text of each generated file, by its path from the repository's root. */
export async function generatedFiles(): Promise<Map<string, string>> {
  const files = new Map([
    ['docs/rules.md', rulesPage()],
    ['schemas/preamble.schema.json', JSON.stringify(configSchema())],
    ['client/src/agent-files.json', JSON.stringify(agentFiles())],
    [
      'server/src/harnesses/kit/recorded.json',
      JSON.stringify(recordedKinds(readCases('test/cases'))),
    ],
    ['README.md', withHarnessTable(fs.readFileSync('README.md', 'utf8'))],
    ['package.json', withAgentFiles(fs.readFileSync('package.json', 'utf8'))],
  ]);
  for (const [filepath, text] of files) {
    const options = await prettier.resolveConfig(filepath);
    files.set(filepath, await prettier.format(text, { ...options, filepath }));
  }
  return files;
}
