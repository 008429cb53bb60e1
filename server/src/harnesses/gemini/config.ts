// The settings files that count for one working folder, and whether that folder is trusted.
import * as paths from '../../files/paths';
import { findRoot } from '../../files/search';
import { msg, t } from '../../i18n';
import { switchAt, type Switch } from '../../model/parts';
import { perSession, type Machine, type Session } from '../../model/session';
import { fieldsOf, stringOf, type DataNode } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { Layers } from '../kit/layers';
import { asObject, refusedForBom, Settings, type SettingsFormat } from '../kit/settings';

export const DEFAULT_NAME = 'GEMINI.md';

const SYSTEM_SETTINGS: Partial<Record<NodeJS.Platform, string>> = {
  darwin: '/Library/Application Support/GeminiCli/settings.json',
  win32: 'C:\\ProgramData\\gemini-cli\\settings.json',
};

const FORMAT: SettingsFormat = {
  passesOver: ['missing', 'broken-link', 'link-loop'],
  parse: (file) =>
    file.hasBom ? refusedForBom(file) : asObject(file, parseJson(file.text, { comments: true })),
};

export function userHomeOf({ home, env }: Machine): string {
  return paths.resolve(home, env.GEMINI_CLI_HOME || '.');
}

export function homeOf(machine: Machine): string {
  return paths.join(userHomeOf(machine), '.gemini');
}

export const configOf = perSession((session) => new Config(session));

export class Config extends Settings {
  readonly distrust?: Switch;

  constructor(session: Session) {
    super(session, FORMAT);
    const [defaults = [], system = []] = systemPaths(session).map((path) =>
      path ? this.read(path) : [],
    );
    const user = this.read(paths.join(homeOf(session), 'settings.json'));
    const project = this.read(paths.join(session.cwd, '.gemini', 'settings.json'));
    this.distrust = this.distrustIn(new Layers([...defaults, ...user, ...system]));
    this.layers.push(...defaults, ...user, ...(this.distrust ? [] : project), ...system);
  }

  /** The names in `context.fileName`. */
  get chosenNames(): string[] {
    const names = this.filled(this.get('context', 'fileName')?.node);
    return names.map((name) => name.trim()).filter(Boolean);
  }

  /** The project's root above a folder, or else that folder. */
  rootOf(folder: string): string {
    const given = this.get('context', 'memoryBoundaryMarkers');
    const isInside = (marker: string): boolean =>
      !paths.isAbsolute(marker) && !marker.includes('..');
    const markers = given && this.filled(given.node).filter(isInside);
    return findRoot(this.session.files, folder, markers) ?? folder;
  }

  /** A string or a list of them, with `$NAME`, `${NAME}` and `${NAME:-default}` filled in. */
  filled(node: DataNode | undefined): string[] {
    const fill = (whole: string, bare?: string, braced?: string, fallback?: string): string => {
      const value = this.session.env[bare ?? braced ?? ''];
      return value || (fallback ?? value ?? whole);
    };
    return (node?.kind === 'list' ? node.items : [node]).flatMap(
      (item) => stringOf(item)?.replace(/\$(?:(\w+)|\{(\w+)(?::-([^${}]*))?\})/g, fill) ?? [],
    );
  }

  private distrustIn(trusted: Layers): Switch | undefined {
    const { files, env, cwd } = this.session;
    const reason = msg('The folder is not trusted.');
    const byVariable = env.GEMINI_CLI_TRUST_WORKSPACE;
    if (env.GEMINI_RESTRICTED_MODE === 'true' || byVariable === 'false') return { reason };
    if (byVariable === 'true' || trusted.boolean('security', 'folderTrust', 'enabled') === false)
      return undefined;
    const usual = paths.join(homeOf(this.session), 'trustedFolders.json');
    const rules = new Layers(
      this.read(paths.resolve(cwd, env.GEMINI_CLI_TRUSTED_FOLDERS_PATH || usual)),
    );
    const [nearest] = fieldsOf(rules.layers[0]?.root)
      .filter(({ name, value }) => {
        const folder = paths.resolve(cwd, stringOf(value) === 'TRUST_PARENT' ? `${name}/..` : name);
        return paths.isWithin(files.identity(folder), files.identity(cwd));
      })
      .sort((a, b) => b.name.length - a.name.length);
    if (nearest)
      return stringOf(nearest.value) === 'DO_NOT_TRUST'
        ? switchAt(rules.link(nearest.name), reason)
        : undefined;
    this.notes.assumptions.push(
      t(
        'The folder is assumed to be trusted. Until it is, its own settings, GEMINI.md files and skills are skipped.',
      ),
    );
    return undefined;
  }
}

/** Only an administrator's files count, so none in a folder that users can write to. */
function systemPaths({ env, platform, cwd, home }: Session): (string | undefined)[] {
  const usual = SYSTEM_SETTINGS[platform] ?? '/etc/gemini-cli/settings.json';
  const system = paths.resolve(cwd, env.GEMINI_CLI_SYSTEM_SETTINGS_PATH || usual);
  const beside = paths.join(paths.dirname(system), 'system-defaults.json');
  const defaults = paths.resolve(cwd, env.GEMINI_CLI_SYSTEM_DEFAULTS_PATH || beside);
  const open = [home, '/tmp', '/var/tmp', '/private/tmp'];
  return [defaults, system].map((path) =>
    open.some((folder) => paths.isWithin(folder, path)) ? undefined : path,
  );
}
