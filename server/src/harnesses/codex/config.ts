// The config files that count for one working folder.
import type { Cause, Link } from '../../model/cause';
import { fieldOf, stringOf, stringsOf, valueAt, type DataNode } from '../../syntax/data';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Machine, Session } from '../../model/harness';
import { fatalConfig } from '../kit/config-faults';
import { findRoot } from '../../files/search';
import { unreadableCause } from '../../model/unreadable';
import { configFile, type ConfigFile } from './config-file';

export interface Setting {
  readonly file: SourceFile;
  readonly node: DataNode;
  readonly link: Link;
}

export function homeOf({ env, home }: Machine): string {
  return env.CODEX_HOME ? paths.resolve(home, env.CODEX_HOME) : paths.join(home, '.codex');
}

export function configOf(session: Session): Config {
  return session.files.memo(configOf, session.key, () => new Config(session));
}

export class Config {
  /** From the project's root down to the working folder. */
  readonly folders: readonly string[];
  readonly user?: ConfigFile;
  /** The home's first. A later one wins. */
  readonly layers: ConfigFile[] = [];
  readonly faults: Cause[] = [];
  /** The setting that marks the working folder untrusted in so many words. */
  readonly distrustedBy?: Link;

  constructor(private readonly session: Session) {
    const { files, cwd } = session;
    const home = homeOf(session);
    this.user = this.load(home);
    const markers = this.get('project_root_markers');
    const root = findRoot(files, cwd, markers && stringsOf(markers.node)) ?? cwd;
    this.folders = paths.descent(root, cwd);
    const repository = this.mainRepository();
    const ofCwd = this.trustOf([cwd, repository]);
    if (stringOf(ofCwd?.node) === 'untrusted') this.distrustedBy = ofCwd?.link;
    for (const folder of this.folders) {
      const own = paths.child(folder, '.codex');
      const isTrusted = stringOf(this.trustOf([folder, root, repository])?.node) === 'trusted';
      if (isTrusted && files.identity(own) !== files.identity(home)) this.load(own);
    }
    this.refuseLegacyProfile();
  }

  /** The value at a path of keys, from the nearest file that sets it. */
  get(...keys: string[]): Setting | undefined {
    return this.layers.map((layer) => this.settingIn(layer, keys)).findLast(Boolean);
  }

  private settingIn({ file, root }: ConfigFile, keys: string[]): Setting | undefined {
    const field = fieldOf(valueAt(root, ...keys.slice(0, -1)), keys.at(-1) ?? '');
    if (!field) return undefined;
    const at = file.at({ start: field.key.start, end: field.value.end });
    const label = t('`{0}` in {1}', field.name, paths.display(file.path, this.session));
    return { file, node: field.value, link: { at, label } };
  }

  private load(folder: string): ConfigFile | undefined {
    const path = paths.child(folder, 'config.toml');
    const file = this.session.files.read(path);
    if (file.fault) {
      const isMissing = file.fault === 'missing' || file.fault === 'broken-link';
      if (!isMissing) this.faults.push(unreadableCause(path, file));
      return undefined;
    }
    const layer = configFile(file);
    this.layers.push(layer);
    for (const fault of layer.faults) this.faults.push(fault);
    return layer;
  }

  /** What the home's config says of the first of these folders that it names. */
  private trustOf(folders: readonly (string | undefined)[]): Setting | undefined {
    const { user, session } = this;
    if (!user) return undefined;
    return folders
      .flatMap((folder) => (folder === undefined ? [] : [session.files.realPath(folder), folder]))
      .map((folder) => this.settingIn(user, ['projects', folder, 'trust_level']))
      .find(Boolean);
  }

  /** The git root; for a linked worktree, that of the repository which it belongs to. */
  private mainRepository(): string | undefined {
    const { files, cwd } = this.session;
    const root = findRoot(files, cwd);
    const pointer = root === undefined ? undefined : files.tryRead(paths.child(root, '.git'));
    const main = /^gitdir: (.*)[\\/]\.git[\\/]worktrees[\\/]/.exec(pointer?.text ?? '')?.[1];
    return root !== undefined && main !== undefined ? paths.resolve(root, main) : root;
  }

  private refuseLegacyProfile(): void {
    const profile = this.user && this.settingIn(this.user, ['profile']);
    if (!profile) return;
    const advice = t('Remove it, and keep each profile in a file of its own, `NAME.config.toml`.');
    this.faults.push(fatalConfig(profile.link.at, t('`profile` is no longer supported.'), advice));
  }
}
