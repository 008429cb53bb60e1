// VS Code's settings: the editor's own where there is one, else those of `.vscode/settings.json`.
import * as paths from '../../files/paths';
import { expandPath, findRoot } from '../../files/search';
import { msg, t } from '../../i18n';
import type { Switch } from '../../model/parts';
import { perSession, type Session } from '../../model/session';
import { fieldsOf, scalarOf } from '../../syntax/data';
import { parseJson } from '../../syntax/json';
import { Settings, type SettingsFormat } from '../kit/settings';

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
};

const LOCATIONS = {
  'chat.instructionsFilesLocations': [
    '.github/instructions',
    '.claude/rules',
    '~/.copilot/instructions',
    '~/.claude/rules',
  ],
  'chat.agentSkillsLocations': [
    '.github',
    '.agents',
    '.claude',
    '~/.copilot',
    '~/.agents',
    '~/.claude',
  ].map((folder) => `${folder}/skills`),
  'chat.agentFilesLocations': [
    '.github/agents',
    '.claude/agents',
    '~/.claude/agents',
    '~/.copilot/agents',
  ],
  'chat.promptFilesLocations': ['.github/prompts'],
};

export const SETTING_NAMES = [...Object.keys(SWITCHES), ...Object.keys(LOCATIONS)];

/** The editor reads as much of a broken file as it can, and reports the fault itself. */
const FORMAT: SettingsFormat = {
  parse: ({ text }) => ({
    root: parseJson(text, { comments: true, trailingCommas: true }).root,
    faults: [],
  }),
  outcome: () => ({ severity: 'warning' }),
};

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
  }

  isOn(name: keyof typeof SWITCHES): boolean {
    return this.boolean(name) ?? SWITCHES[name];
  }

  off(name: keyof typeof SWITCHES): Switch | undefined {
    return this.isOn(name)
      ? undefined
      : { reason: msg('`{0}` is off.', name), decidedBy: this.link(name) };
  }

  /** The open folder, and where that is allowed, those above it in its repository. */
  get folders(): string[] {
    const { files, cwd } = this.session;
    const looksUp = this.isOn('chat.useCustomizationsInParentRepositories');
    return paths.descent((looksUp && findRoot(files, cwd)) || cwd, cwd).reverse();
  }

  /** The folders that a setting names, the project's first. One that is a glob is not modelled. */
  roots(name: keyof typeof LOCATIONS): { root: string; off?: Switch }[] {
    const all = new Map(
      LOCATIONS[name].map((place): [string, Switch | undefined] => [place, undefined]),
    );
    for (const { node, link } of this.all(name)) {
      for (const { name: place, value } of fieldsOf(node)) {
        const off = { reason: msg('`{0}` is off.', place), decidedBy: link };
        if (scalarOf(value) === true) all.set(place, undefined);
        else if (all.has(place)) all.set(place, off);
      }
    }
    const { home } = this.session;
    return [...all]
      .sort(([a], [b]) => Number(a.startsWith('~')) - Number(b.startsWith('~')))
      .flatMap(([place, off]) =>
        [...new Set(this.folders.map((folder) => expandPath(place, folder, home)))].map((root) => ({
          root,
          off,
        })),
      );
  }
}

export const configOf = perSession((session) => new Config(session));
