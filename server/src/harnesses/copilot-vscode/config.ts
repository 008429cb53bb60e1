// VS Code's settings: the editor's own where there is one, else those of `.vscode/settings.json`.
import * as paths from '../../files/paths';
import { expandPath } from '../../files/search';
import { msg, t } from '../../i18n';
import { distinctBy } from '../../lists';
import type { Switch } from '../../model/parts';
import { isFrom } from '../../model/release';
import { perSession, type Session } from '../../model/session';
import { fieldsOf, scalarOf } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { GLOB } from '../kit/globs';
import { Settings, type SettingsFormat } from '../kit/settings';

export const RECORDED = '1.139';
export const SKILL_TOOL = 'github.copilot.chat.skillTool.enabled';

const SWITCHES = {
  'github.copilot.chat.codeGeneration.useInstructionFiles': true,
  'chat.useAgentsMdFile': true,
  'chat.useClaudeMdFile': true,
  'chat.useNestedAgentsMdFiles': false,
  'chat.useAgentSkills': true,
  'chat.useCustomizationsInParentRepositories': false,
  'chat.includeApplyingInstructions': true,
  'chat.includeReferencedInstructions': false,
  'chat.customAgentInSubagent.enabled': true,
  [SKILL_TOOL]: false,
};

const skillsIn = (...folders: string[]): string[] => folders.map((folder) => `${folder}/skills`);

const LOCATIONS = {
  'chat.instructionsFilesLocations': [
    '.github/instructions',
    '.claude/rules',
    '~/.copilot/instructions',
    '~/.claude/rules',
  ],
  'chat.agentSkillsLocations': skillsIn(
    '.agents',
    '.github',
    '.claude',
    '~/.agents',
    '~/.copilot',
    '~/.claude',
  ),
  'chat.agentFilesLocations': [
    '.github/agents',
    '.claude/agents',
    '~/.copilot/agents',
    '~/.claude/agents',
  ],
  'chat.promptFilesLocations': ['.github/prompts'],
};

const OLD_LOCATIONS: typeof LOCATIONS = {
  ...LOCATIONS,
  'chat.agentSkillsLocations': skillsIn(
    '.github',
    '.agents',
    '.claude',
    '~/.copilot',
    '~/.agents',
    '~/.claude',
  ),
};

type Locations = keyof typeof LOCATIONS;

/** The others take no absolute path and no glob. */
const TAKES_ANY_PATH: Locations[] = [
  'chat.instructionsFilesLocations',
  'chat.promptFilesLocations',
];

export const SETTING_NAMES = [...Object.keys(SWITCHES), ...Object.keys(LOCATIONS)];

/** The editor reads as much of a broken file as it can, and reports the fault itself. */
const FORMAT: SettingsFormat = {
  parse: ({ text }) => ({
    root: parseJson(text, { comments: true, trailingCommas: true }).root,
    faults: [],
  }),
  outcome: () => ({ severity: 'warning' }),
};

/** Whether the session follows the recorded release, and not the source of 1.114. */
export function isCurrent({ release }: Session): boolean {
  return isFrom(release, RECORDED);
}

export class Config extends Settings {
  constructor(session: Session) {
    super(session, FORMAT);
    this.load(paths.join(session.cwd, '.vscode', 'settings.json'));
    const live = session.editorSettings;
    // It goes first, so that a link leads to the file. The editor has merged the file in already.
    if (live) this.layers.unshift({ label: '', root: parseJson(JSON.stringify(live)).root });
    else
      this.notes.assumptions.push(
        t("The user's own settings of VS Code are known only in the editor."),
      );
    const linked = 'chat.includeReferencedInstructions';
    const globs = TAKES_ANY_PATH.flatMap((name) => [...this.places(name)])
      .filter(([place, off]) => !off && GLOB.test(place))
      .map(([place]) => place);
    for (const name of [...(this.isOn(linked) ? [linked] : []), ...globs])
      this.notes.assumptions.push(t('`{0}` is set, and is not modelled.', name));
  }

  isOn(name: keyof typeof SWITCHES): boolean {
    return this.boolean(name) ?? SWITCHES[name];
  }

  off(name: keyof typeof SWITCHES): Switch | undefined {
    return this.isOn(name)
      ? undefined
      : { reason: msg('`{0}` is off.', name), decidedBy: this.link(name) };
  }

  /** The open folder, and where that is allowed, those above it in a repository that is not the home. */
  get folders(): string[] {
    const { files, cwd, home } = this.session;
    if (!this.isOn('chat.useCustomizationsInParentRepositories')) return [cwd];
    const isTop = (folder: string): boolean => {
      const git = paths.child(folder, '.git');
      return isCurrent(this.session) ? files.isFolder(git) : files.exists(git);
    };
    const top = paths
      .ancestors(cwd)
      .find((folder) => (folder !== cwd && folder === home) || isTop(folder));
    return top && top !== home ? paths.descent(top, cwd).reverse() : [cwd];
  }

  /** The folders that a setting names. The home's come first, but for skills. */
  roots(name: Locations): { root: string; off?: Switch }[] {
    const { folders, session } = this;
    const places = [...this.places(name)].filter(
      ([place]) => TAKES_ANY_PATH.includes(name) || !/^(?:[A-Za-z]:)?\/|[\\*?[\]{}]/.test(place),
    );
    const rootsOf = (isHomes: boolean): { root: string; off?: Switch }[] => {
      const all = places
        .filter(([place]) => place.startsWith('~/') === isHomes)
        .flatMap(([place, off]) =>
          folders.map((folder) => ({ root: expandPath(place, folder, session.home), off })),
        );
      return distinctBy(all, ({ root }) => root);
    };
    const [homes, own] = [rootsOf(true), rootsOf(false)];
    const all = name === 'chat.agentSkillsLocations' ? [...own, ...homes] : [...homes, ...own];
    // In a project that is the home, one folder has two names, and is read if either is on.
    return all.filter(
      ({ root, off }) => !off || !all.some((other) => other.root === root && !other.off),
    );
  }

  private places(name: Locations): Map<string, Switch | undefined> {
    const usual = (isCurrent(this.session) ? LOCATIONS : OLD_LOCATIONS)[name];
    const all = new Map(usual.map((place): [string, Switch | undefined] => [place, undefined]));
    for (const { node, link } of this.all(name)) {
      for (const { name: written, value } of fieldsOf(node)) {
        const [place, state] = [written.trim(), String(scalarOf(value)).trim().toLowerCase()];
        if (place && state === 'true') all.set(place, undefined);
        else if (state === 'false' && all.has(place))
          all.set(place, { reason: msg('`{0}` is off.', place), decidedBy: link });
      }
    }
    return all;
  }
}

export const configOf = perSession((session) => new Config(session));
