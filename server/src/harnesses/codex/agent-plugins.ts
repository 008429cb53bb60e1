// Plugins in the Agent Plugins format: a `plugin.json` at the root that names the format's schema.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { perFile } from '../../files/source-file';
import { msg, type Message } from '../../i18n';
import type { Part } from '../../model/assembly';
import { stringOf, valueAt } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { cutBody } from '../kit/bodies';
import { stringIn, type Declaration } from '../kit/plugins';

export const ROOT_MANIFEST = 'plugin.json';

const SCHEMAS = 'https://agent-plugins.org/schemas/';
const SCHEMA = `${SCHEMAS}1.0.0/plugin.schema.json`;
const NAME = /^(?!.*(?:--|\.\.))[a-z\d](?:[a-z\d.-]{0,62}[a-z\d])?$/;
const BODY_BYTES = 8_000;

const namesSchema = perFile(({ text, hasBom }): boolean => {
  const { root, faults } = parseJson(text);
  return (
    !hasBom && faults.length === 0 && !!stringOf(valueAt(root, '$schema'))?.startsWith(SCHEMAS)
  );
});

/** Any other `plugin.json` at the root is passed over, even a broken one. */
export function isAgentPlugin(files: Files, folder: string): boolean {
  const file = files.tryRead(paths.child(folder, ROOT_MANIFEST));
  return !!file && namesSchema(file);
}

/** The key for which Codex refuses such a manifest, and why. */
export function manifestFault(manifest: Declaration): [key: string, reason: Message] | undefined {
  if (stringIn(manifest, '$schema') !== SCHEMA)
    return ['$schema', msg('The only schema that is accepted is `{0}`.', SCHEMA)];
  if (NAME.test(stringIn(manifest, 'name') ?? '')) return undefined;
  return ['name', msg('It needs a `name` of lower-case letters, digits, `-` and `.`.')];
}

/** The cut falls between two characters, and the model is not told of it. */
export function cutToLimit(body: Part): Part {
  const from = body.text.headWithin(BODY_BYTES).length;
  if (from === body.text.length) return body;
  const reason = msg(
    'A skill is cut at {0} bytes when `plugin.json` has the `$schema` of Agent Plugins.',
    BODY_BYTES,
  );
  return cutBody(body, { from, suffix: body.suffix ?? '', reason });
}
