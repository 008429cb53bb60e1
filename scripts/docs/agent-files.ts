// Which files the extension reacts to. The client cannot ask the harnesses before the server runs.
import { expand } from 'brace-expansion';
import { CONFIG_NAME } from '../../server/src/engine/project/config';
import { PROJECT_FOLDERS, USUAL_NAMES } from '../../server/src/engine/project/patterns';
import * as paths from '../../server/src/files/paths';
import { HARNESSES } from '../../server/src/harnesses';
import type { Kind } from '../../server/src/model/kinds';

interface Manifest {
  activationEvents: string[];
  contributes: { menus: Record<string, { when?: string }[]> };
}

const IN_ANY_FOLDER = ['SKILL.md', 'skill.md', '*.system.md', CONFIG_NAME];

/** The files of each kind that some release models. VS Code's search takes no braces within braces. */
function modelled(): string[] {
  return HARNESSES.flatMap(({ patterns, releases }) =>
    releases
      .flatMap(({ evidence }) => Object.keys(evidence) as Kind[])
      .flatMap((kind) => patterns[kind] ?? []),
  ).flatMap((glob) => expand(glob));
}

/** The same, as the fewest globs from any folder. */
function globs(): string[] {
  const isCovered = (glob: string): boolean => IN_ANY_FOLDER.some((n) => glob.endsWith(`/${n}`));
  const rest = modelled().filter((glob) => !isCovered(glob));
  return [...new Set([...IN_ANY_FOLDER, ...rest])].sort();
}

/**
 * The files at the root, and the folders of the others. VS Code looks a plain name up at once,
 * whereas it gives up a search for a glob after some seconds.
 */
function plainNames(): string[] {
  const names = [...IN_ANY_FOLDER, ...modelled()].map((glob) => glob.replace(/\/?[^/]*\*.*/, ''));
  return [...new Set(names)].filter(Boolean).sort();
}

function inAnyCase(name: string): string {
  return name.replace(/[a-z]/gi, (letter) => `[${letter.toLowerCase()}${letter.toUpperCase()}]`);
}

function anyOf(names: readonly string[]): string {
  return `**/{${names.join(',')}}`;
}

export function agentFiles(): {
  files: string;
  misnamed: string;
  folders: string;
  settings: string[];
} {
  // A word such as PROFILE.md marks no harness, and in lower case is anybody's file.
  const marks = [...USUAL_NAMES]
    .filter(([, usual]) => HARNESSES.some(({ isMarkedBy }) => isMarkedBy(new Set([usual]))))
    .map(([name]) => name);
  const machine = { home: '/', env: {}, platform: 'linux', date: '' } as const;
  const homes = HARNESSES.map((harness) => paths.relativePosix('/', harness.homeOf(machine)));
  return {
    files: anyOf(globs()),
    misnamed: anyOf([...marks, 'skill.md'].sort().map(inAnyCase)),
    folders: `${anyOf([...new Set([...PROJECT_FOLDERS, ...homes])].sort())}/**`,
    settings: HARNESSES.flatMap(({ editorSettings = [] }) => editorSettings),
  };
}

/** The same files for a `when` clause, which sees a path with its system's own separator. */
function pathTest(): string {
  const separator = String.raw`[\\\/]`;
  const parts: Record<string, string> = {
    '**/': `(.*${separator})?`,
    '*': String.raw`[^\\\/]*`,
    '/': separator,
    '.': String.raw`\.`,
  };
  const each = globs().map((glob) => glob.replace(/\*\*\/|[*/.]/g, (part) => parts[part] ?? part));
  return `resourcePath =~ /${separator}(${each.join('|')})$/`;
}

/** package.json, with these files in its activation event and its menus. */
export function withAgentFiles(text: string): string {
  const manifest = JSON.parse(text) as Manifest;
  manifest.activationEvents = [
    ...plainNames().map((name) => `workspaceContains:${name}`),
    ...globs().map((glob) => `workspaceContains:**/${glob}`),
    ...manifest.activationEvents.filter((event) => !event.startsWith('workspaceContains:')),
  ];
  for (const item of Object.values(manifest.contributes.menus).flat()) {
    item.when &&= item.when.replace(/resourcePath =~ \/\S+\$\//, pathTest);
  }
  return JSON.stringify(manifest, null, 2);
}
