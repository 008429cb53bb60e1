// What a package's manifest lists, for each package manager.
import * as paths from '../files/paths';
import { perFile } from '../files/source-file';
import { fieldsOf, stringOf, stringsOf, valueAt, type DataNode } from './data';
import { parseJson } from './json';
import { parseToml } from './toml';

export interface Dependency {
  readonly name: string;
  /** The lowest major version that it allows, if it says. */
  readonly major?: number;
}

export interface Manifest {
  readonly name?: string;
  readonly scripts: readonly string[];
  readonly dependencies: readonly Dependency[];
}

const READERS: Readonly<Record<string, (text: string) => Partial<Manifest>>> = {
  'package.json': (text) => {
    const { root } = parseJson(text);
    return {
      name: stringOf(valueAt(root, 'name')),
      scripts: fieldsOf(valueAt(root, 'scripts')).map(({ name }) => name),
      dependencies: inTables(root, /^(?:dev|peer|optional)?dependencies$/i),
    };
  },
  'pyproject.toml': (text) => {
    const { root } = parseToml(text);
    const lists = [
      valueAt(root, 'project', 'dependencies'),
      valueAt(root, 'build-system', 'requires'),
      valueAt(root, 'tool', 'uv', 'dev-dependencies'),
      ...valuesOf(valueAt(root, 'project', 'optional-dependencies')),
      ...valuesOf(valueAt(root, 'dependency-groups')),
    ];
    const poetry = valueAt(root, 'tool', 'poetry');
    return {
      name: stringOf(valueAt(root, 'project', 'name')),
      dependencies: [
        ...lists.flatMap(stringsOf).flatMap(requirementsIn),
        ...[poetry, ...valuesOf(valueAt(poetry, 'group'))].flatMap((each) => inTables(each)),
      ],
    };
  },
  'requirements.txt': (text) => ({ dependencies: requirementsIn(text) }),
  'requirements-dev.txt': (text) => ({ dependencies: requirementsIn(text) }),
  'Cargo.toml': (text) => {
    const { root } = parseToml(text);
    const holders = [root, valueAt(root, 'workspace'), ...valuesOf(valueAt(root, 'target'))];
    return {
      name: stringOf(valueAt(root, 'package', 'name')),
      dependencies: holders.flatMap((each) => inTables(each)),
    };
  },
  'go.mod': (text) => ({
    dependencies: [
      ...text.matchAll(
        /^(?:require)?[ \t]+(\S+?)(?:[/.]v\d+)? v(\d+)\S*(?!\S)(?! \/\/ indirect)/gm,
      ),
    ].map(([, name = '', major]) => ({ name, major: Number(major) })),
  }),
};

export const MANIFEST_NAMES = Object.keys(READERS);

/** `name` is one of `MANIFEST_NAMES`. */
export function parseManifest(name: string, text: string): Manifest {
  return { scripts: [], dependencies: [], ...READERS[name]?.(text.replace(/^\ufeff/, '')) };
}

export const manifestOf = perFile(({ path, text }) => parseManifest(paths.basename(path), text));

function valuesOf(node: DataNode | undefined): DataNode[] {
  return fieldsOf(node).map(({ value }) => value);
}

function inTables(node: DataNode | undefined, names = /dependencies$/): Dependency[] {
  return fieldsOf(node)
    .filter(({ name }) => names.test(name))
    .flatMap(({ value }) => fieldsOf(value))
    .map(({ name, value }) => ({
      name,
      major: lowestMajorOf(stringOf(value) ?? stringOf(valueAt(value, 'version')) ?? ''),
    }));
}

/** A line that is a URL or a path names its package only with `#egg=`. */
function requirementsIn(text: string): Dependency[] {
  const named = text.matchAll(/^([a-z\d][\w.-]*)(?![\w.+:/-])(?:\[[^\]\n]*\])?([^;#\n]*)/gim);
  const eggs = text.matchAll(/^(?:-e +|--editable[ =])?[^\s#]+#(?:[^\s#]*&)?egg=([\w.-]+)/gm);
  return [...named, ...eggs].map(([, name = '', range = '']) => ({
    name,
    major: lowestMajorOf(range),
  }));
}

function lowestMajorOf(range: string): number | undefined {
  const bounds = [...range.matchAll(/(?:^|[,|])\s*(?:[\^~>=]=?)?\s*v?(\d+)/g)];
  return bounds.length > 0 ? Math.min(...bounds.map(([, major]) => Number(major))) : undefined;
}
