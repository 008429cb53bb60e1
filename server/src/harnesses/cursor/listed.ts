// Skills, subagents and commands. Their framing, order and budget are not known.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import type { Part } from '../../model/assembly';
import { warning } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { CatalogForm, Finder, Source } from '../../model/source';
import { skillDocument } from '../../syntax/skill';
import { blockCauses, missingCauses } from '../kit/diagnosis';
import { markdownIn, skillsBelow } from '../kit/discovery';
import {
  bodyFrom,
  flagSwitch,
  skillEntry,
  skillsChannel,
  type EntryForm,
  type SkillReading,
} from '../kit/entries';
import { words } from '../kit/facts';
import { rawText } from '../kit/raw-fields';
import { skillAnchor, warns } from '../kit/skill-causes';
import { commandEntry, commandsChannel, subagentEntry, subagentsIn } from '../kit/subagents';

const MODEL_OFF = 'disable-model-invocation';
const SKIPPED = words('build dist node_modules __pycache__');
const FORM: EntryForm = { line: (name, description) => [name, ': ', description] };

function nameOf(file: SourceFile): string {
  return rawText(file, 'name').text || skillDocument(file).placeName;
}

function readingOf(file: SourceFile, name = nameOf(file)): SkillReading {
  const named = MappedText.standingFor(name, skillAnchor(skillDocument(file)));
  return { name: named, description: rawText(file, 'description'), body: () => bodyFrom(file) };
}

/** A skill goes by its folder's name, whatever its `name` says. */
function skillOf(file: SourceFile, root: string): Part {
  const skill = skillDocument(file);
  const limit = { size: 1536, ellipsis: '' };
  const part = skillEntry(file, readingOf(file, skill.placeName), { ...FORM, limit });
  const skipped = paths
    .relativePosix(root, file.path)
    .split('/')
    .find((name) => SKIPPED.has(name));
  if (skipped) {
    const reason = msg('No folder named `{0}` is searched for skills.', skipped);
    const cause = warning('location', skillAnchor(skill), msg('not find this skill'), reason, {
      advice: msg('Rename the folder.'),
    });
    return { ...part, status: 'unseen', cut: undefined, causes: [cause] };
  }
  if (rawText(file, MODEL_OFF).text === 'true')
    return switchedOff(part, flagSwitch(skill, MODEL_OFF));
  // The loader marks such a skill as faulty, and leaves the rest to Cursor's servers.
  const [fault] = [...blockCauses(skill), ...missingCauses(skill)].filter(
    ({ code }) => code !== 'name-missing',
  );
  if (!fault) return part;
  const causes = [{ ...fault, ...warns(msg('perhaps skip this skill')) }];
  return { ...part, status: 'not-modelled', cut: undefined, causes };
}

/** A skipped folder that is itself a skill, and no part of another, is found so that it can be reported. */
const SKILLS: Finder = {
  find(files, root) {
    const isSkill = (folder: string): boolean => files.exists(paths.child(folder, 'SKILL.md'));
    const skipsFolder = (name: string, parent: string): boolean =>
      name.startsWith('.') ||
      (SKIPPED.has(name) && (isSkill(parent) || !isSkill(paths.child(parent, name))));
    return skillsBelow(files, root, { skipsFolder });
  },
};
const AGENTS: Finder = {
  find: subagentsIn,
  listedName: nameOf,
};
const COMMANDS: Finder = { find: markdownIn };

export function skillSourcesIn(top: string): Source[] {
  return ['.agents', '.cursor', '.claude', '.codex'].map((folder) => ({
    kind: 'skill',
    root: paths.join(top, folder, 'skills'),
    finder: SKILLS,
    read: skillOf,
  }));
}

export function listedSources({ cwd, home }: Session): Source[] {
  const all = (name: string, folders: string[], facts: Omit<Source, 'root'>): Source[] =>
    [cwd, home].flatMap((top) =>
      folders.map((folder) => ({ ...facts, root: paths.join(top, folder, name) })),
    );
  return [
    ...[cwd, home].flatMap(skillSourcesIn),
    ...all('agents', ['.cursor', '.claude', '.codex'], {
      kind: 'subagent',
      finder: AGENTS,
      read: (file) => subagentEntry(file, readingOf(file), FORM),
    }),
    ...all('commands', ['.cursor'], {
      kind: 'command',
      finder: COMMANDS,
      read: (file) => commandEntry(file, readingOf(file, skillDocument(file).placeName)),
    }),
  ];
}

export const CATALOGS: CatalogForm[] = [
  {
    kinds: ['skill'],
    layOut: (_, entries) => ({ channel: skillsChannel(entries.map(({ part }) => part)) }),
  },
  {
    kinds: ['subagent'],
    clash: 'first-wins',
    layOut: (_, entries) => ({
      channel: { id: 'subagents', parts: entries.map(({ part }) => part), separator: '\n' },
    }),
  },
  { kinds: ['command'], layOut: (_, entries) => ({ channel: commandsChannel(entries) }) },
];
