// `!!js` values are never run. The usual ones are recognised by their text.
import type { DataNode } from '../../syntax/data';
import * as paths from '../../files/paths';

export const JS_TAG = 'tag:yaml.org,2002:js';

/** What the usual expressions refer to. */
export interface Scope {
  readonly dshHome: string;
  /** The folder that `baseUrl` names. */
  readonly base: string;
  readonly platform: string;
  /** Where a package is, as it is found from that folder. */
  folderOf(name: string): string | undefined;
}

const LONGEST_EXPRESSION = 400;
const PLATFORM_TEST = /^process\.platform\s*([=!])==?\s*['"](\w+)['"]$/;
const HOME_PATH = /^dshHomePath\(\s*((?:(?:'[^'\\]*'|"[^"\\]*")\s*(?:,\s*)?)*)\)$/;
const URL_BESIDE = /^new URL\(\s*['"]([^'"\\]*)['"]\s*,\s*(?:ctx\.)?baseUrl\s*\)(?:\.pathname)?$/;
const TO_PATH = /^(?:process\.getBuiltinModule\(['"](?:node:)?url['"]\)\.)?fileURLToPath\((.*)\)$/s;
const BUILTIN = /(?:process\.getBuiltinModule|require)\('(?:node:)?\w+'\)\./g;
/** How a bundle names a folder of its own, once its spaces and what `BUILTIN` matches are gone. */
const IN_PACKAGE =
  /^join\(dirname\(createRequire\((?:ctx\.)?baseUrl\)\.resolve\('([^']+)\/package\.json'\)\)((?:,'[^'\\]*')*)\)$/;

/** Whether it is an expression that only dsh can compute. Its value is then `null`. */
export function isComputed(node: DataNode | undefined): boolean {
  return node?.tag === JS_TAG;
}

/** The tree, with each expression that is recognised turned into its value. */
export function resolved(node: DataNode, scope: Scope): DataNode {
  if (node.kind === 'list')
    return { ...node, items: node.items.map((item) => resolved(item, scope)) };
  if (node.kind === 'map') {
    return {
      ...node,
      fields: node.fields.map((each) => ({ ...each, value: resolved(each.value, scope) })),
    };
  }
  if (!isComputed(node)) return node;
  const value = recognise(node.typed.trim(), scope) ?? null;
  return { ...node, value, typed: String(value), tag: value === null ? JS_TAG : undefined };
}

function recognise(source: string, scope: Scope): string | boolean | undefined {
  if (source.length > LONGEST_EXPRESSION) return undefined;
  const [, sign, platform] = PLATFORM_TEST.exec(source) ?? [];
  if (platform) return (platform === scope.platform) === (sign === '=');
  const segments = HOME_PATH.exec(source)?.[1]?.match(/'[^']*'|"[^"]*"/g);
  if (segments) return paths.join(scope.dshHome, ...segments.map((each) => each.slice(1, -1)));
  const bare = source
    .replaceAll('"', "'")
    .replace(BUILTIN, '')
    .replace(/('[^']*')|\s+/g, '$1');
  const [, name, rest = ''] = IN_PACKAGE.exec(bare) ?? [];
  const folder = name && scope.folderOf(name);
  if (folder) return paths.join(folder, ...rest.slice(2, -1).split("','"));
  const beside = URL_BESIDE.exec(TO_PATH.exec(source)?.[1]?.trim() ?? source)?.[1];
  return beside === undefined ? undefined : paths.resolve(scope.base, beside);
}
