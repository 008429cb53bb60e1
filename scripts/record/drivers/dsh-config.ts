// What dsh's own dumps say of the rows that shape the prompt: ids, settings and types, and no prose.
import { execFileSync, spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { parse } from 'yaml';
import { SYSTEM_PATH } from '../driver';

const PROFILES = ['web', 'headless', 'sdk', 'sdk-minimal', 'acp'];
const PLUGIN =
  /^@deepseek-ai\/dsh-(?:system-prompt|persona|agent-instructions|skill|skill-filesystem|tool-skill|spill-policy|agent-default-model|agent-preset|agent-preset-registry|acp)$/;
/** The schema has only the plugins of a profile, and this one is in presets alone. */
const PERSONA_PATCH = "- insert: [{ id: persona, name: '@deepseek-ai/dsh-persona' }]\n";
const JS_TAG = { tag: 'tag:yaml.org,2002:js', resolve: (js: string) => ({ js }) };

interface Row {
  id: string;
  name: string;
  disabled?: unknown;
  config?: { plugins?: Row[] };
}

interface Schema {
  anyOf?: Schema[];
  type?: string | string[];
  default?: unknown;
  properties?: Record<string, Schema>;
  required?: string[];
}

function rowFacts(rows: Row[]): Row[] {
  return rows
    .filter(({ name }) => PLUGIN.test(name))
    .map(({ id, name, disabled, config }) => ({
      id,
      name,
      disabled,
      config: config?.plugins ? { ...config, plugins: rowFacts(config.plugins) } : config,
    }));
}

/** Every value may also be an expression, which is the schema's second choice. */
function keyFacts(schema: Schema): object {
  const { properties = {}, required = [] } = schema.anyOf?.[0] ?? schema;
  const keys = Object.entries(properties).map(([key, each]) => {
    const [type] = [(each.anyOf?.[0] ?? each).type].flat();
    return [key, { type, default: each.default, required: required.includes(key) }];
  });
  return Object.fromEntries(keys);
}

export function configFacts(program: string, home: string): object {
  const env = { PATH: SYSTEM_PATH, HOME: home, DSH_TELEMETRY_MODE: 'DISABLED' };
  const options = { cwd: home, env, encoding: 'utf8', maxBuffer: Infinity } as const;
  const profiles = PROFILES.map((profile) => {
    const dump = execFileSync(program, ['--profile', profile, '--dump-config'], options);
    return [profile, rowFacts(parse(dump, { customTags: [JS_TAG] }))];
  });
  const patch = join(home, 'persona.yml');
  writeFileSync(patch, PERSONA_PATCH);
  // It exits with 1 over plugins that this build lacks, none of which is asked for here.
  const args = ['--profile', 'web', '--patch', patch, '--dump-config-schema'];
  const { $defs, 'x-cordis': cordis } = JSON.parse(spawnSync(program, args, options).stdout);
  const schemas = (cordis.entries as { name: string; configRef: string }[])
    .filter(({ name }) => PLUGIN.test(name))
    .map(({ name, configRef }) => [name, keyFacts($defs[configRef.replace('#/$defs/', '')])]);
  return { profiles: Object.fromEntries(profiles), schemas: Object.fromEntries(schemas) };
}
