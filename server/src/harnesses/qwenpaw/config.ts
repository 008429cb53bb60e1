// A workspace's `agent.json` and `skill.json`.
import type { Cause } from '../../model/cause';
import {
  fieldOf,
  fieldsOf,
  itemsOf,
  scalarOf,
  stringOf,
  stringsOf,
  valueAt,
  type DataNode,
} from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { perFile, type Location } from '../../files/source-file';
import { t } from '../../i18n';
import { fatalConfig } from '../kit/config-faults';
import { isAbsent, unreadableCause } from '../../model/unreadable';
import { AGENT_FILE, DEFAULT_FILES } from './workspace';

export const MANIFEST_FILE = 'skill.json';
const FILE_LIST = 'system_prompt_files';

export interface AgentConfig {
  readonly id: string;
  readonly files: readonly { readonly name: string; readonly at?: Location }[];
  /** Where the list of files is set. */
  readonly filesAt?: Location;
  readonly heartbeat: boolean;
  readonly causes: readonly Cause[];
}

export interface ManifestEntry {
  readonly enabled: boolean;
  readonly channels: readonly string[];
  readonly at: Location;
}

export interface Manifest {
  /** By the skill's folder. */
  readonly entries: ReadonlyMap<string, ManifestEntry>;
  readonly causes: readonly Cause[];
}

export function readAgentConfig(files: Files, workspace: string): AgentConfig {
  const path = paths.child(workspace, AGENT_FILE);
  const file = files.read(path);
  const defaults = {
    id: paths.basename(workspace),
    files: DEFAULT_FILES.map((name) => ({ name })),
    heartbeat: false,
  };
  if (file.fault)
    return { ...defaults, causes: isAbsent(file) ? [] : [unreadableCause(path, file)] };
  const { root, faults } = agentDocument(file);
  const causes = faults.map((fault) => fatalConfig(file.at(fault), fault.message));
  if (causes.length > 0) return { ...defaults, causes };

  const reject = (node: DataNode, name: string, expected: string): void => {
    causes.push(fatalConfig(file.at(node), t('`{0}` must be {1}.', name, expected)));
  };
  if (root && root.kind !== 'map') reject(root, AGENT_FILE, t('a map'));
  const list = fieldOf(root, FILE_LIST);
  const items = itemsOf(list?.value);
  const misfit =
    list?.value.kind === 'list' ? items.find((item) => stringOf(item) === undefined) : list?.value;
  if (misfit) reject(misfit, FILE_LIST, t('a list of strings'));
  const enabled = valueAt(root, 'heartbeat', 'enabled');
  const heartbeat = booleanOf(enabled);
  if (enabled && heartbeat === undefined) reject(enabled, 'enabled', t('`true` or `false`'));
  const listed = items.map((item) => ({ name: stringOf(item) ?? '', at: file.at(item) }));
  return {
    id: stringOf(valueAt(root, 'id')) || defaults.id,
    files: list && !misfit ? listed : defaults.files,
    filesAt: list && file.at(list.key),
    heartbeat: heartbeat ?? false,
    causes,
  };
}

const agentDocument = perFile(({ text }) => parseJson(text));

/** As pydantic reads one. */
function booleanOf(node: DataNode | undefined): boolean | undefined {
  const value = String(scalarOf(node));
  if (/^(?:t|true|y|yes|on|1)$/i.test(value)) return true;
  return /^(?:f|false|n|no|off|0)$/i.test(value) ? false : undefined;
}

export function readManifest(files: Files, workspace: string): Manifest {
  const path = paths.child(workspace, MANIFEST_FILE);
  const file = files.read(path);
  if (!file.fault) return manifestOf(file);
  return { entries: new Map(), causes: isAbsent(file) ? [] : [unreadableCause(path, file)] };
}

const manifestOf = perFile((file): Manifest => {
  const { root, faults } = parseJson(file.text);
  const causes = faults.map((fault): Cause => ({
    code: 'config',
    at: file.at(fault),
    severity: 'error',
    effect: t('use no skill of this workspace'),
    reason: fault.message,
  }));
  const skills = faults.length > 0 ? [] : fieldsOf(valueAt(root, 'skills'));
  const entries = skills.map(({ name, key, value }): [string, ManifestEntry] => {
    const enabled = Boolean(scalarOf(valueAt(value, 'enabled')));
    return [name, { enabled, channels: stringsOf(valueAt(value, 'channels')), at: file.at(key) }];
  });
  return { entries: new Map(entries), causes };
});
