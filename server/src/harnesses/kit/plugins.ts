// Finds the plugins in a folder by their manifests. What each then adds is its harness's to say.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import type { Location, SourceFile } from '../../files/source-file';
import { excerpt, msg, type Message } from '../../i18n';
import type { Part } from '../../model/assembly';
import { changeTo, type Cause, type Details, type Outcome } from '../../model/cause';
import type { Harness } from '../../model/harness';
import type { Install, Mount } from '../../model/mount';
import { mayInclude, type Session } from '../../model/session';
import type { Source } from '../../model/source';
import { unreadableCause } from '../../model/unreadable';
import { itemsOf, stringOf, valueAt, type DataNode } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { nearest } from '../../syntax/nearest';
import { finderFor, outermostSkills } from './discovery';
import { skillEntry } from './entries';
import { asObject, refusedForBom } from './settings';

export interface PluginFormat {
  /** From a plugin's folder. The first that exists counts. */
  readonly manifests: readonly string[];
  /** For a name that other programs use too: whether the file there is a manifest at all. */
  isManifest?(files: Files, folder: string, name: string): boolean;
  readonly marketplaces: readonly string[];
  readonly mindsBom?: boolean;
  /** What it does about a manifest that it cannot read. By default it skips the plugin. */
  unreadable?(): Outcome;
}

/** A plugin's manifest, or its entry in a marketplace. */
export interface Declaration {
  readonly file: SourceFile;
  readonly node: DataNode;
}

export interface Plugin extends Install {
  readonly manifest?: Declaration;
  readonly entry?: Declaration;
  readonly marketplace?: { readonly name: string; readonly folder: string };
}

export interface DeclaredPath {
  readonly typed: string;
  readonly path: string;
  readonly at: Location;
}

export function skipsPlugin(): Outcome {
  return { severity: 'error', effect: msg('skip this plugin') };
}

function ignoresPath(): Outcome {
  return { severity: 'error', effect: msg('load nothing from this path') };
}

export function stringIn(declaration: Declaration | undefined, key: string): string | undefined {
  return stringOf(valueAt(declaration?.node, key));
}

export function mountOf(plugin: Plugin, name: string, copy?: string): Mount {
  const { origin, folder, manifest = plugin.entry } = plugin;
  return { origin, plugin: { name, folder, manifest: manifest?.file.path, copy } };
}

/** Where a plugin that names no path under a key has such files. Without `skills`, it may be one skill itself. */
export function usualPlace(files: Files, folder: string, key: string): string {
  const usual = paths.child(folder, key);
  const isOneSkill =
    key === 'skills' && !files.isFolder(usual) && files.isFile(paths.child(folder, 'SKILL.md'));
  return isOneSkill ? folder : usual;
}

/** A harness's `mount`, from the sources that it makes of the plugins in a folder. */
export function mountBy(
  format: PluginFormat,
  sourcesOf: (session: Session, manifests: Manifests, plugins: Plugin[]) => Source[],
): Harness['mount'] {
  return (session, install) => {
    const manifests = new Manifests(session, format);
    const plugins = manifests.pluginsIn(install);
    const { causes, configFiles } = manifests;
    return plugins && { sources: sourcesOf(session, manifests, plugins), causes, configFiles };
  };
}

/** Reads manifests, and gathers what is wrong with them. */
export class Manifests {
  readonly causes: Cause[] = [];
  readonly configFiles: string[] = [];

  constructor(
    private readonly session: Session,
    private readonly format: PluginFormat,
  ) {}

  /** The plugins in a folder. Nothing where it has no manifest. */
  pluginsIn(install: Install): Plugin[] | undefined {
    const marketplace = this.firstIn(install.folder, this.format.marketplaces);
    if (marketplace) return this.listedIn(marketplace, install);
    return this.manifestIn(install.folder) ? this.pluginAt(install) : undefined;
  }

  /** None if the harness gives it up for its manifest. */
  pluginAt(plugin: Plugin): Plugin[] {
    const path = this.manifestIn(plugin.folder);
    const outcome = this.format.unreadable?.();
    const manifest = path === undefined ? undefined : this.read(path, outcome ?? skipsPlugin());
    return path && !manifest && !outcome ? [] : [{ ...plugin, manifest }];
  }

  fault(at: Location, outcome: Outcome, reason: Message, details?: Details): void {
    this.causes.push({ code: 'manifest', at, ...outcome, reason, ...details });
  }

  /** The paths under a key, as they are written. Nothing if the key is absent. */
  declared(
    folder: string,
    owner: Declaration | undefined,
    key: string,
  ): DeclaredPath[] | undefined {
    const node = valueAt(owner?.node, key);
    if (!owner || !node || node.kind === 'map') return undefined;
    return (node.kind === 'list' ? node.items : [node]).flatMap((item) => {
      const typed = stringOf(item);
      return typed === undefined
        ? []
        : { typed, path: paths.resolve(folder, typed), at: owner.file.at(item) };
    });
  }

  /** The sound paths under a key. Nothing if the key is absent. */
  places(folder: string, owner: Declaration | undefined, key: string): string[] | undefined {
    const declared = this.declared(folder, owner, key);
    if (!declared) return undefined;
    return key === 'skills' ? this.skillFolders(folder, declared) : this.present(folder, declared);
  }

  /** Those that lead to something inside the plugin. Each other is a fault. */
  private present(folder: string, all: DeclaredPath[], outcome = ignoresPath()): string[] {
    const { files } = this.session;
    return all.flatMap(({ typed, path, at }) => {
      const isInside = paths.isWithin(folder, path) && mayInclude(this.session, at.path, path);
      if (isInside && files.exists(path)) return path;
      if (!isInside) {
        const reason = msg('`{0}` lies outside the folder that is installed.', excerpt(typed));
        this.fault(at, outcome, reason);
        return [];
      }
      const name = paths.basename(path);
      const beside = files.list(paths.dirname(path)).map((entry) => entry.name);
      const similar = nearest(name, beside, 2);
      const meant = similar && typed.slice(0, typed.lastIndexOf(name)) + similar;
      this.fault(at, outcome, msg('`{0}` does not exist.', excerpt(typed)), {
        advice: meant ? msg('Did you mean `{0}`?', meant) : msg('Correct the path, or remove it.'),
        fixes: meant ? [changeTo(at, JSON.stringify(meant), meant)] : [],
      });
      return [];
    });
  }

  /** Those that are folders: a skill is named by its folder. */
  skillFolders(folder: string, declared: readonly DeclaredPath[]): string[] {
    const isSkillFile = ({ path }: DeclaredPath): boolean => this.session.files.isFile(path);
    for (const { typed, at } of declared.filter(isSkillFile)) {
      const meant = typed.replace(/\/[^/]*$/, '');
      this.fault(at, ignoresPath(), msg('A skill is named by its folder, not by its file.'), {
        fixes: [changeTo(at, JSON.stringify(meant), meant)],
      });
    }
    const folders = declared.filter((each) => !isSkillFile(each));
    return this.present(folder, folders);
  }

  /** For a path that must start with `./`. */
  lacksDot({ typed, at }: DeclaredPath, outcome: Outcome): boolean {
    if (typed.startsWith('./')) return false;
    const meant = `./${typed.replace(/^\/|^\.$/, '')}`;
    this.fault(at, outcome, msg('A path in a manifest must start with `./`.'), {
      fixes: [changeTo(at, JSON.stringify(meant), meant)],
    });
    return true;
  }

  private manifestIn(folder: string): string | undefined {
    const { manifests, isManifest = (): boolean => true } = this.format;
    const names = manifests.filter((name) => isManifest(this.session.files, folder, name));
    return this.firstIn(folder, names);
  }

  private firstIn(folder: string, names: readonly string[]): string | undefined {
    return names
      .map((name) => paths.join(folder, name))
      .find((path) => this.session.files.isFile(path));
  }

  private read(path: string, outcome: Outcome): Declaration | undefined {
    const file = this.session.files.read(path);
    this.configFiles.push(path);
    if (file.fault) return void this.causes.push(unreadableCause(path, file));
    const { root: node, faults } =
      file.hasBom && this.format.mindsBom
        ? refusedForBom(file)
        : asObject(file, parseJson(file.text));
    for (const fault of faults) this.fault(file.at(fault), outcome, fault.message);
    return node && faults.length === 0 ? { file, node } : undefined;
  }

  /** The plugins that the marketplace holds itself. Those that it fetches are not here. */
  private listedIn(path: string, { folder, origin }: Install): Plugin[] {
    const list = this.read(path, {
      severity: 'error',
      effect: msg('install none of these plugins'),
    });
    if (!list) return [];
    const marketplace = { name: stringIn(list, 'name') ?? '', folder };
    const top = stringOf(valueAt(list.node, 'metadata', 'pluginRoot')) ?? '.';
    return itemsOf(valueAt(list.node, 'plugins')).flatMap((node) => {
      const source = valueAt(node, 'source');
      const place =
        stringOf(valueAt(source, 'source')) === 'local' ? valueAt(source, 'path') : source;
      const typed = stringOf(place);
      if (!place || typed === undefined || /^\w+:\/\/|^git@/.test(typed)) return [];
      const base = typed.startsWith('.') ? folder : paths.resolve(folder, top);
      const declared = { typed, path: paths.resolve(base, typed), at: list.file.at(place) };
      const entry = { file: list.file, node };
      return this.present(folder, [declared], skipsPlugin()).flatMap((own) =>
        this.pluginAt({ folder: own, origin, entry, marketplace }),
      );
    });
  }
}

/** For the skills in a plugin that none of these sources finds, with the reason. */
export function unlistedSkills(
  files: Files,
  { folder, origin }: Plugin,
  sources: readonly Source[],
  why: (file: SourceFile) => Pick<Cause, 'severity' | 'reason' | 'advice' | 'fixes'>,
): Source[] {
  const found = new Set(sources.flatMap(({ finder, root }) => finder.find(files, root)));
  const usual = ['skills', '.claude-plugin', '.codex-plugin'].map((name) =>
    paths.child(folder, name),
  );
  const tooDeep = sources
    .filter(({ root }) => root !== folder && !usual.some((each) => paths.isWithin(each, root)))
    .flatMap(({ root }) =>
      outermostSkills(files, root).filter((path) => paths.descent(root, path).length > 3),
    );
  const unlisted = [
    ...new Set([...usual.flatMap((root) => outermostSkills(files, root)), ...tooDeep]),
  ].filter((path) => !found.has(path));
  const explain: typeof why = (file) =>
    tooDeep.includes(file.path)
      ? {
          severity: 'warning',
          reason: msg('It lies too deep in the folder that the manifest names.'),
        }
      : why(file);
  if (unlisted.length === 0 || origin === 'home') return [];
  const read = (file: SourceFile): Part => ({
    ...skillEntry(file, {}, { line: () => [] }),
    status: 'unseen',
    causes: [
      {
        code: 'location',
        at: file.firstLine(),
        effect: msg('not find this skill'),
        ...explain(file),
      },
    ],
  });
  const finder = finderFor(['unlisted', unlisted], () => ({ find: () => unlisted }));
  return [
    {
      kind: 'skill',
      root: folder,
      finder,
      read,
      isReadOnly: true,
      mount: { origin },
      settings: 'unlisted',
    },
  ];
}

/** Why a skill is not found whose plugin names its skills one by one. That is most often meant. */
export function notDeclared(): Pick<Cause, 'severity' | 'reason' | 'advice'> {
  return {
    severity: 'info',
    reason: msg('The manifest says where the skills are, and this one is not among them.'),
    advice: msg('To publish it, add its folder to `skills` there.'),
  };
}

export function inManifestFolder(): Pick<Cause, 'severity' | 'reason' | 'advice'> {
  return {
    severity: 'warning',
    reason: msg('Only the manifest belongs in this folder.'),
    advice: msg('Move the skill into `skills`, beside it.'),
  };
}
