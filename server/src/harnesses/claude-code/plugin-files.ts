// A plugin's skills, commands and subagents. Each goes by `plugin:name`.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import type { Part } from '../../model/assembly';
import type { Mount } from '../../model/mount';
import type { Session } from '../../model/session';
import type { Finder, Source } from '../../model/source';
import { skillDocument } from '../../syntax/skill';
import { finderFor, markdownBelow, skillsInFolders } from '../kit/discovery';
import { missingField, skips, warns } from '../kit/skill-causes';
import { recoded } from '../kit/subagents';
import { withDeniedCommands } from './body';
import { descriptionLimitOf } from './budget';
import { configOf } from './config';
import { printed } from './frontmatter';
import { listingOff } from './listing';
import { entryOf, nameOf, ownStatus } from './skill';
import { commandsIn } from './skills';
import { pluginAgentEntry } from './subagents';

const KINDS = { skills: 'skill', commands: 'command', agents: 'subagent' } as const;
type Key = keyof typeof KINDS;

function ownNameOf(key: Key, file: SourceFile, root: string): string {
  const folder = paths.dirname(file.path);
  if (key === 'skills') {
    const named = (folder === root && printed(file, 'name')) || paths.basename(folder);
    return named.replace(/[^\w-]/g, '-');
  }
  const name = nameOf(file.path, file.path === root ? folder : root);
  return key === 'agents' ? name.replace(/[^:]*$/, (stem) => printed(file, 'name') || stem) : name;
}

function isDescribed(file: SourceFile): boolean {
  return !!(printed(file, 'description').trim() || printed(file, 'when_to_use').trim());
}

function finderOf(key: Key, plugin: string): Finder {
  return finderFor(['claude-code', key, plugin], () => ({
    find(files, root) {
      const own = paths.child(root, 'SKILL.md');
      if (key === 'skills') return files.isFile(own) ? [own] : skillsInFolders(files, root);
      if (files.isFile(root)) return [root];
      return key === 'commands' ? commandsIn(files, root) : markdownBelow(files, root);
    },
    listedName(file, root) {
      const isListed = key === 'agents' || (isDescribed(file) && !ownStatus(file, undefined));
      return isListed ? `${plugin}:${ownNameOf(key, file, root)}` : undefined;
    },
  }));
}

export function pluginSource(session: Session, key: Key, root: string, mount: Mount): Source {
  const config = configOf(session);
  const plugin = mount.plugin?.name ?? '';
  const read = (file: SourceFile): Part => {
    const name = `${plugin}:${ownNameOf(key, file, root)}`;
    if (key === 'agents') return pluginAgentEntry(file, name, plugin);
    const entry = entryOf(file, name, key === 'commands', descriptionLimitOf(config));
    const part = withDeniedCommands(session, file, { ...entry, mount });
    if (isDescribed(file) || part.status === 'disabled') return part;
    // Unlike a project's own, it is not described by its first line.
    const faults =
      part.causes?.filter(({ code }) => /^(?:frontmatter|yaml|description-missing)$/.test(code)) ??
      [];
    if (key === 'commands' && faults.length === 0) {
      const reason = msg(
        'It has no `description`, so it is sent only when the user types `/{0}`.',
        name,
      );
      return { ...part, status: 'on-demand', reason, when: { on: 'invoke', name } };
    }
    const causes =
      faults.length > 0 ? faults : [missingField(skillDocument(file), 'description', skips())];
    const ofSkill = { severity: 'error', effect: msg('not tell the model of this skill') } as const;
    const ofCommand = warns(msg('not tell the model of this command'));
    const told =
      key === 'skills'
        ? causes.map((cause) => ({ ...cause, ...ofSkill }))
        : recoded('command', ofCommand, causes);
    return { ...part, status: 'dropped', causes: told };
  };
  const off = key === 'agents' ? undefined : listingOff(config);
  return {
    kind: KINDS[key],
    root,
    finder: finderOf(key, plugin),
    read,
    mount,
    off,
    isReadOnly: true,
  };
}
