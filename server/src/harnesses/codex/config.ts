// The config files that count for one working folder.
import * as paths from '../../files/paths';
import { findRoot } from '../../files/search';
import { msg, t } from '../../i18n';
import type { Link } from '../../model/cause';
import { perSession, type Machine, type Session } from '../../model/session';
import { encodingCause } from '../../model/unreadable';
import { fieldsOf, fieldOf, stringOf, type ScalarNode } from '../../syntax/data';
import { parseToml } from '../../syntax/toml';
import { gitFolderOf } from '../../files/git';
import { Layers, type Setting } from '../kit/layers';
import { refusedWhole, Settings, type SettingsFormat } from '../kit/settings';
import { BOOLEAN, MAP, oneOf, STRING, STRINGS, wholeNumber, type Shape } from '../kit/shapes';

const TABLE: Shape = { ...MAP, words: () => t('a table') };

const FORMAT: SettingsFormat = {
  parse: (file) =>
    file.isUtf8 ? parseToml(file.text) : refusedWhole(file, encodingCause(file, 'drops').reason),
  passesOver: ['missing', 'broken-link'],
  shapes: {
    model: STRING,
    model_context_window: integer(0),
    model_instructions_file: STRING,
    instructions: STRING,
    developer_instructions: STRING,
    project_doc_max_bytes: integer(0),
    project_doc_fallback_filenames: STRINGS,
    project_root_markers: STRINGS,
    features: TABLE,
    'features.omit_skill_descriptions': BOOLEAN,
    projects: TABLE,
    'projects.*': TABLE,
    'projects.*.trust_level': oneOf('trusted', 'untrusted'),
    skills: TABLE,
    'skills.bundled': TABLE,
    'skills.bundled.enabled': BOOLEAN,
    'skills.include_instructions': BOOLEAN,
    'skills.max_context_tokens': integer(1),
    'skills.config': {
      fits: (node) => node.kind === 'list' && node.items.every((item) => fieldOf(item, 'enabled')),
      words: () => t('a list of tables that each have `enabled`'),
    },
    'skills.config.*.enabled': BOOLEAN,
    'skills.config.*.name': STRING,
    'skills.config.*.path': STRING,
  },
};

/** In TOML, `1.0` is no whole number. */
function integer(least: number): Shape {
  const { fits, words } = wholeNumber(least);
  return { fits: (node) => fits(node) && /^0x|^[^.e]*$/i.test((node as ScalarNode).typed), words };
}

export function homeOf({ env, home }: Machine): string {
  return paths.resolve(home, env.CODEX_HOME || '.codex');
}

export function pluginCacheOf(machine: Machine): string {
  return paths.join(homeOf(machine), 'plugins', 'cache');
}

export const configOf = perSession((session) => new Config(session));

export class Config extends Settings {
  /** From the project's root down to the working folder. */
  readonly folders: readonly string[];
  /** The `.codex` folders among them that the user trusts. */
  readonly trusted: string[] = [];
  /** The home's file alone. */
  readonly user: Layers;
  /** The setting that marks the working folder untrusted in so many words. */
  readonly distrustedBy?: Link;

  constructor(session: Session) {
    super(session, FORMAT);
    const { files, cwd, env } = session;
    const home = homeOf(session);
    if (env.CODEX_HOME && !files.isFolder(home)) {
      this.notes.refuse(undefined, msg('`CODEX_HOME` names {0}, which is not a folder.', home));
    }
    this.user = new Layers([...this.load(paths.child(home, 'config.toml')).layers]);
    const root = findRoot(files, cwd, this.strings('project_root_markers')) ?? cwd;
    this.folders = paths.descent(root, cwd);

    const repository = mainRepository(session);
    const ofCwd = this.trustOf([cwd, ...repository]);
    if (stringOf(ofCwd?.node) === 'untrusted') this.distrustedBy = ofCwd?.link;
    for (const folder of this.folders) {
      const own = paths.child(folder, '.codex');
      const isTrusted = stringOf(this.trustOf([folder, root, ...repository])?.node) === 'trusted';
      if (isTrusted && files.identity(own) !== files.identity(home)) {
        this.trusted.push(own);
        this.load(paths.child(own, 'config.toml'));
      }
    }
    const profile = this.user.link('profile');
    const advice = msg(
      'Remove it, and keep each profile in a file of its own, `NAME.config.toml`.',
    );
    if (profile)
      this.notes.refuse(profile.at, msg('`profile` is no longer supported.'), { advice });
  }

  get describesSkills(): boolean {
    return this.boolean('features', 'omit_skill_descriptions') === false;
  }

  /** What the home's config says of the first of these folders that it names. */
  private trustOf(folders: readonly string[]): Setting | undefined {
    const keys = fieldsOf(this.user.get('projects')?.node).map(({ name }) => name);
    return folders
      .flatMap((folder) => [this.session.files.realPath(folder), folder])
      .flatMap((folder) => keys.filter((key) => paths.isSame(folder, key)))
      .flatMap((key) => this.user.all('projects', key, 'trust_level'))[0];
  }
}

/** The git root, if any; for a linked worktree, that of the repository which it belongs to. */
function mainRepository({ files, cwd }: Session): string[] {
  const root = findRoot(files, cwd);
  if (root === undefined) return [];
  return [/^(.*)[\\/]\.git[\\/]worktrees[\\/]/.exec(gitFolderOf(files, root))?.[1] ?? root];
}
