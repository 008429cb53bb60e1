// The programs, variables and MCP servers without which a skill is left out.
import * as paths from '../../files/paths';
import { expandPath, walk } from '../../files/search';
import { perFile, type SourceFile } from '../../files/source-file';
import { joined, listOf, msg, type Message } from '../../i18n';
import type { Cause, Link } from '../../model/cause';
import type { Session } from '../../model/session';
import {
  fieldOf,
  fieldsOf,
  itemsOf,
  scalarOf,
  stringOf,
  valueAt,
  type DataNode,
} from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { skillDocument } from '../../syntax/skill';
import { parseYaml } from '../../syntax/yaml';
import { isNone, pythonString, pythonText } from '../kit/python';
import { skips } from '../kit/skill-causes';
import { agentOf } from './config';
import { homeOf } from './workspace';

const NAMESPACES = ['openclaw', 'qwenpaw', 'clawdbot'];
const KEYS = ['bins', 'env', 'mcp'] as const;
/** It searches the folder of its own interpreter first. */
const OWN_PROGRAMS = ['python', 'python3', 'qwenpaw'];

type Key = (typeof KEYS)[number];

interface Requirements {
  readonly needs: readonly { key: Key; name: string; node: DataNode }[];
  /** Set where they are not written as QwenPaw wants them. */
  readonly fault?: Cause;
  /** Whether that fault is in an item of a list. */
  readonly isItem?: boolean;
}

export const requirementsOf = perFile((file): Requirements => {
  const skill = skillDocument(file);
  const metadata = skill.field('metadata')?.value;
  const requires =
    NAMESPACES.map((name) => valueAt(metadata, name, 'requires')).find((node) => !isNone(node)) ??
    valueAt(metadata, 'requires') ??
    skill.field('requires')?.value;
  if (!requires) return { needs: [] };
  const faulty = (node: DataNode, reason: Message): Requirements => {
    const at = file.at(node.end > node.start ? node : file.lineAt(node.start));
    return { needs: [], fault: { code: 'field', at, ...skips(), reason } };
  };
  if (requires.kind === 'scalar')
    return faulty(requires, msg('`requires` must be a map, or a list of programs.'));
  const needs = [];
  for (const key of KEYS) {
    const list = requires.kind === 'list' && key === 'bins' ? requires : valueAt(requires, key);
    const reason = msg('`{0}` must be a list of names.', `requires.${key}`);
    if (list && list.kind !== 'list') return faulty(list, reason);
    for (const node of itemsOf(list)) {
      const name = pythonString(node)?.trim();
      if (!name) return { ...faulty(node, reason), isItem: name === undefined };
      needs.push({ key, name, node });
    }
  }
  return { needs };
});

/** A home in the repository comes without an environment, as it is run elsewhere. */
export function knowsMachine({ env }: Session): boolean {
  return Object.keys(env).length > 0;
}

/** What is lacking, if anything. That is no fault of the file: another machine may have it. */
export function unmetIn(
  session: Session,
  workspace: string,
  file: SourceFile,
  config: DataNode | undefined,
): { reason: Message; decidedBy: Link } | undefined {
  const has: Record<Key, (name: string) => boolean> = {
    bins: (name) => hasProgram(session, name),
    env: (name) => hasVariable(session, name) ?? isFilled(valueAt(config, name)),
    mcp: (name) => hasServer(session, workspace, name),
  };
  const unmet = requirementsOf(file)
    .needs.filter(({ key }) => key === 'mcp' || knowsMachine(session))
    .filter(({ key, name }) => !has[key](name));
  if (!unmet[0]) return undefined;
  const lacking = (wanted: Key, say: (names: string) => Message): Message | false => {
    const names = unmet.flatMap(({ key, name }) => (key === wanted ? `\`${name}\`` : []));
    return names.length > 0 && say(listOf(names));
  };
  const reason = joined(
    lacking('bins', (names) => msg('It requires {0}, which the PATH here lacks.', names)),
    lacking('env', (names) => msg('It requires {0}, which the environment here lacks.', names)),
    lacking('mcp', (names) =>
      msg('It requires {0}, which the enabled MCP servers do not include.', names),
    ),
  );
  return { reason, decidedBy: { at: file.at(unmet[0].node), label: '`requires`' } };
}

function isFilled(node: DataNode | undefined): boolean {
  return !!node && scalarOf(node) !== null && scalarOf(node) !== '';
}

function variableOf({ env, platform }: Session, name: string): string | undefined {
  const isIt = (key: string): boolean =>
    platform === 'win32' ? key.toUpperCase() === name.toUpperCase() : key === name;
  return Object.entries(env).find(([key]) => isIt(key))?.[1];
}

function hasProgram(session: Session, name: string): boolean {
  const { files, cwd, platform } = session;
  const isWindows = platform === 'win32';
  const venv = paths.join(homeOf(session), 'venv', isWindows ? 'Scripts' : 'bin');
  const onPath = variableOf(session, 'PATH')?.split(isWindows ? ';' : ':') ?? [];
  const folders = /[\\/]/.test(name) ? [cwd] : [venv, ...onPath];
  const extensions = isWindows ? (variableOf(session, 'PATHEXT') ?? '.COM;.EXE;.BAT;.CMD') : '';
  const isIn = (folder: string): boolean =>
    ['', ...extensions.split(';').filter(Boolean)].some((extension) =>
      files.isFile(paths.resolve(paths.resolve(cwd, folder), name + extension.toLowerCase())),
    );
  return OWN_PROGRAMS.includes(name) || folders.some(isIn);
}

/** Whether it has a value in the first place that names it. No value is kept. */
function hasVariable(session: Session, name: string): boolean | undefined {
  const { files, env, home } = session;
  const secrets = expandPath(env.QWENPAW_SECRET_DIR ?? `${homeOf(session)}.secret`, home, home);
  const stored = files.tryRead(paths.child(secrets, 'envs.json'));
  const dotted = files.tryRead(paths.child(homeOf(session), '.env'));
  const own = variableOf(session, name);
  return (
    (stored && storedIn(stored).get(name)) ??
    (own === undefined ? dotted && assignedIn(dotted).get(name) : own !== '')
  );
}

/** The variables that its settings page has saved. */
const storedIn = perFile(({ text }) => {
  const fields = fieldsOf(parseJson(text).root);
  return new Map(fields.map(({ name, value }) => [name, stringOf(value) !== '']));
});

const assignedIn = perFile(({ text }) => {
  const lines = text.matchAll(/^[ \t]*(?:export[ \t]+)?([\w.-]+)[ \t]*=[ \t]*(.*)/gm);
  return new Map([...lines].map(([, name, value = '']) => [name, !/^(?:$|#|""|'')/.test(value)]));
});

function hasServer(session: Session, workspace: string, name: string): boolean {
  const { files } = session;
  const [card] = walk(files, paths.child(workspace, 'drivers'), {
    skipsFolder: (folder) => folder.startsWith('.'),
    takes: (file, depth) => depth > 0 && [`${name}.yaml`, `${name}.yml`].includes(file),
  }).flatMap((path) => files.tryRead(path) ?? []);
  const isOn = (node: DataNode | undefined): boolean =>
    !fieldOf(node, 'enabled') || pythonText(valueAt(node, 'enabled')) !== '';
  if (card) {
    const { root } = parseYaml(card.text);
    const is = (key: string, value: string): boolean => stringOf(valueAt(root, key)) === value;
    return is('name', name) && is('protocol', 'mcp') && isOn(root);
  }
  // At its first start it makes a card of each client in agent.json.
  const agent = agentOf(session, workspace);
  const client = agent.get('mcp', 'clients', name)?.node;
  return !!client && !agent.number('mcp', 'migration_version') && isOn(client);
}
