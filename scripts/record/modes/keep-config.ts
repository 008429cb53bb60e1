import { fileURLToPath } from 'node:url';
import type { Installed } from '../install';
import { requireIsolation } from '../isolation';
import { inTempFolder, writeJson } from '../probe';
import { Refusal } from '../refusal';

/** Keeps what a harness says of its own config, for the tests to hold the model to. */
export async function keepConfig({ driver, version, modules }: Installed): Promise<boolean> {
  const { id, configFacts } = driver;
  if (!configFacts) throw new Refusal(`${id} ${version} does not print its config.`);
  requireIsolation();
  const facts = await inTempFolder(async (home) => configFacts(modules, home));
  const file = fileURLToPath(new URL(`../../../test/fixtures/config/${id}.json`, import.meta.url));
  writeJson(file, { recordedFrom: `${driver.package} ${version}`, ...facts });
  console.log(`Kept ${file}`);
  return true;
}
