// Skills, subagents and commands, as far as the docs go. They give no framing, order or budget.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import type { Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import { switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { CatalogForm, Finder, Source } from '../../model/source';
import { skillDocument } from '../../syntax/skill';
import { blockCauses, missingCauses } from '../kit/diagnosis';
import { markdownIn, outermostSkills } from '../kit/discovery';
import {
  bodyFrom,
  flagSwitch,
  skillEntry,
  skillsChannel,
  type EntryForm,
  type SkillReading,
} from '../kit/entries';
import { looseText } from '../kit/loose-fields';
import { skillAnchor, warns } from '../kit/skill-causes';
import { commandEntry, commandsChannel, subagentEntry, subagentsIn } from '../kit/subagents';

const MODEL_OFF = 'disable-model-invocation';
const FORM: EntryForm = { line: (name, description) => [name, ': ', description] };

function nameOf(file: SourceFile): string {
  return looseText(file, 'name').text || skillDocument(file).placeName;
}

function readingOf(file: SourceFile, name = nameOf(file)): SkillReading {
  const named = MappedText.standingFor(name, skillAnchor(skillDocument(file)));
  return { name: named, description: looseText(file, 'description'), body: () => bodyFrom(file) };
}

/** The docs say what a skill must have, and not what becomes of one that lacks it. */
function skillOf(file: SourceFile): Part {
  const skill = skillDocument(file);
  const part = skillEntry(file, readingOf(file), FORM);
  const block = blockCauses(skill);
  const faults = block.length > 0 ? block.slice(0, 1) : missingCauses(skill);
  if (faults.length > 0) {
    const causes = faults.map((cause) => ({ ...cause, ...warns(msg('perhaps skip this skill')) }));
    return { ...part, status: 'not-modelled', causes };
  }
  if (part.name !== skill.placeName) {
    return {
      ...part,
      status: 'not-modelled',
      reason: msg(
        "The docs ask for a `name` that is the folder's, and do not say what becomes of another.",
      ),
    };
  }
  return looseText(file, MODEL_OFF).text === 'true'
    ? switchedOff(part, flagSwitch(skill, MODEL_OFF))
    : part;
}

const SKILLS: Finder = { find: outermostSkills };
const AGENTS: Finder = {
  find: subagentsIn,
  claimOf: nameOf,
};
const COMMANDS: Finder = { find: markdownIn };

export function listedSources({ cwd, home }: Session): Source[] {
  const all = (name: string, folders: string[], facts: Omit<Source, 'root'>): Source[] =>
    [cwd, home].flatMap((top) =>
      folders.map((folder) => ({ ...facts, root: paths.join(top, folder, name) })),
    );
  return [
    ...all('skills', ['.agents', '.cursor', '.claude', '.codex'], {
      kind: 'skill',
      finder: SKILLS,
      read: skillOf,
    }),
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
