import type { Cause, Link } from '../../model/cause';
import { fieldsOf, itemsOf, scalarOf, stringOf, valueAt } from '../../syntax/data';
import type { DataDocument, DataNode } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import * as paths from '../../files/paths';
import { perFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Machine, Session } from '../../model/harness';
import { fatalConfig } from '../kit/config-faults';
import { expandPath } from '../../files/search';
import { describeFault } from '../../model/unreadable';

export const DEFAULT_NAME = 'GEMINI.md';

const SYSTEM_SETTINGS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/GeminiCli/settings.json',
  win32: 'C:\\ProgramData\\gemini-cli\\settings.json',
};

/** Why something is switched off. */
export interface Switch {
  readonly reason: string;
  readonly decidedBy?: Link;
}

interface Layer {
  readonly path: string;
  readonly root?: DataNode;
}

export interface Settings {
  readonly paths: readonly string[];
  /** Each keeps Gemini CLI from starting. */
  readonly causes: readonly Cause[];
  readonly names: readonly string[];
  /** Those of `context.fileName` alone, else the default. */
  readonly chosenNames: readonly string[];
  readonly markers: readonly string[];
  /** More folders whose instruction files are read. */
  readonly included: readonly string[];
  readonly isFlat: boolean;
  readonly distrust?: Switch;
  /** Set where nothing says whether the folder is trusted. */
  readonly assumesTrust: boolean;
  readonly skillsOff?: Switch;
  /** By name in lower case. */
  readonly disabledSkills: ReadonlyMap<string, Link>;
}

export function userHomeOf({ home, env }: Machine): string {
  return paths.resolve(home, env.GEMINI_CLI_HOME || '.');
}

export function homeOf(machine: Machine): string {
  return paths.join(userHomeOf(machine), '.gemini');
}

const documentOf = perFile((file): DataDocument => {
  const fault = (message: string): DataDocument => ({
    faults: [{ kind: 'syntax', message, ...file.firstLine() }],
  });
  if (file.hasBom) return fault(t('The JSON starts with a byte order mark (BOM).'));
  const document = parseJson(file.text, { comments: true });
  if (document.faults.length > 0) return { faults: document.faults };
  return document.root?.kind === 'map' ? document : fault(t('It must hold one JSON object.'));
});

export function settingsOf(session: Session): Settings {
  return session.files.memo(settingsOf, session.key, () => new Reader(session).read());
}

class Reader {
  private readonly causes: Cause[] = [];
  private readonly paths = new Set<string>();

  constructor(private readonly session: Session) {}

  read(): Settings {
    const { cwd } = this.session;
    const [defaults = [], system = []] = this.systemPaths().map((path) => this.load(path));
    const user = this.load(paths.join(homeOf(this.session), 'settings.json'));
    const project = this.load(paths.join(cwd, '.gemini', 'settings.json'));
    const trust = this.trust([...defaults, ...user, ...system]);
    const distrust = typeof trust === 'object' ? trust : undefined;
    const layers = [...defaults, ...user, ...(distrust ? [] : project), ...system];
    const last = (...names: string[]): DataNode | undefined => find(layers, names).at(-1)?.node;
    const names = this.strings(last('context', 'fileName'))
      .map((name) => name.trim())
      .filter(Boolean);
    const markers = last('context', 'memoryBoundaryMarkers');
    const enabled = find(layers, ['skills', 'enabled']).at(-1);
    const disabled = find(layers, ['skills', 'disabled']).flatMap(({ path, node }) =>
      itemsOf(node).flatMap((item) =>
        this.strings(item).map((name) => [name.toLowerCase(), this.link(path, item)] as const),
      ),
    );
    return {
      paths: [...this.paths],
      causes: this.causes,
      names: [...new Set([...names, DEFAULT_NAME])],
      chosenNames: names.length > 0 ? names : [DEFAULT_NAME],
      markers: (markers ? this.strings(markers) : ['.git']).filter(
        (marker) => !paths.isAbsolute(marker) && !marker.includes('..'),
      ),
      included: find(layers, ['context', 'includeDirectories'])
        .flatMap(({ node }) => this.strings(node))
        .map((folder) => expandPath(folder, cwd, userHomeOf(this.session))),
      isFlat: stringOf(last('context', 'importFormat')) === 'flat',
      distrust,
      assumesTrust: trust === 'unknown',
      skillsOff:
        enabled && scalarOf(enabled.node) === false
          ? {
              reason: t('`skills.enabled` is false.'),
              decidedBy: this.link(enabled.path, enabled.node),
            }
          : undefined,
      disabledSkills: new Map(disabled),
    };
  }

  /** Only an administrator's files count, so none in a folder that users can write to. */
  private systemPaths(): (string | undefined)[] {
    const { env, platform, cwd, home } = this.session;
    const usual = SYSTEM_SETTINGS[platform] ?? '/etc/gemini-cli/settings.json';
    const system = paths.resolve(cwd, env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || usual);
    const beside = paths.join(paths.dirname(system), 'system-defaults.json');
    const defaults = paths.resolve(cwd, env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || beside);
    const open = [home, '/tmp', '/var/tmp', '/private/tmp'];
    return [defaults, system].map((path) =>
      open.some((folder) => paths.isWithin(folder, path)) ? undefined : path,
    );
  }

  private load(path: string | undefined): Layer[] {
    const { files } = this.session;
    if (path === undefined || !files.exists(path) || this.paths.has(path)) return [];
    this.paths.add(path);
    const file = files.read(path);
    if (file.fault) {
      this.causes.push(fatalConfig({ path, start: 0, end: 0 }, describeFault(file)));
      return [];
    }
    const { root, faults } = documentOf(file);
    this.causes.push(...faults.map((fault) => fatalConfig(file.at(fault), fault.message)));
    return [{ path, root }];
  }

  private trust(layers: readonly Layer[]): Switch | 'trusted' | 'unknown' {
    const { files, env, cwd } = this.session;
    const reason = t('The folder is not trusted.');
    const byVariable = env.GEMINI_CLI_TRUST_WORKSPACE;
    if (env.GEMINI_RESTRICTED_MODE === 'true' || byVariable === 'false') return { reason };
    const asks = scalarOf(find(layers, ['security', 'folderTrust', 'enabled']).at(-1)?.node);
    if (byVariable === 'true' || asks === false) return 'trusted';
    const usual = paths.join(homeOf(this.session), 'trustedFolders.json');
    const path = paths.resolve(cwd, env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || usual);
    const rule = fieldsOf(this.load(path)[0]?.root)
      .filter(({ name, value }) => {
        const folder = paths.resolve(cwd, stringOf(value) === 'TRUST_PARENT' ? `${name}/..` : name);
        return paths.isWithin(files.identity(folder), files.identity(cwd));
      })
      .sort((a, b) => b.name.length - a.name.length)[0]?.value;
    if (!rule) return 'unknown';
    return stringOf(rule) === 'DO_NOT_TRUST'
      ? { reason, decidedBy: this.link(path, rule) }
      : 'trusted';
  }

  /** A string or a list of them, with `$NAME`, `${NAME}` and `${NAME:-default}` filled in. */
  private strings(node: DataNode | undefined): string[] {
    const fill = (whole: string, bare?: string, braced?: string, fallback?: string): string => {
      const value = this.session.env[bare ?? braced ?? ''];
      return value || (fallback ?? value ?? whole);
    };
    return (node?.kind === 'list' ? node.items : [node]).flatMap(
      (item) => stringOf(item)?.replace(/\$(?:(\w+)|\{(\w+)(?::-([^${}]*))?\})/g, fill) ?? [],
    );
  }

  private link(path: string, { start, end }: DataNode): Link {
    return { at: { path, start, end }, label: paths.display(path, this.session) };
  }
}

function find(layers: readonly Layer[], names: string[]): { path: string; node: DataNode }[] {
  return layers.flatMap(({ path, root }) => {
    const node = valueAt(root, ...names);
    return node ? [{ path, node }] : [];
  });
}
