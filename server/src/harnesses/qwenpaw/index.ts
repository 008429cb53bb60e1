import { msg, type Message } from '../../i18n';
import { vendorChannel, type Channel } from '../../model/assembly';
import type { Harness } from '../../model/harness';
import { fields, slotsOf } from '../kit/facts';
import { notesOf } from './config';
import { isSecond, RELEASES, signsOf } from './releases';
import { layOut, onInvoke, preloadedParts, skillSource } from './skills';
import { instructionSources, systemParts, unsentIn } from './system';
import { TOOLS } from './tools';
import {
  DEFAULT_FILES,
  homeOf,
  homeWorkspaces,
  isInHome,
  looksLikeWorkspace,
  workspaceOf,
} from './workspace';

export const qwenpaw: Harness = {
  id: 'qwenpaw',
  title: 'QwenPaw',
  releases: RELEASES,
  signs: signsOf,
  slots: slotsOf('system', 'system', 'skills', 'context'),
  patterns: { instructions: DEFAULT_FILES, skill: ['skills/*/SKILL.md'] },
  isMarkedBy: (names) => looksLikeWorkspace((name) => names.has(name)),
  skillFields: [...fields('string', 'name', 'description'), ...fields('map', 'metadata')],
  homeOf,
  sources(session) {
    const workspace = workspaceOf(session);
    if (workspace)
      return [...instructionSources(session, workspace), skillSource(session, workspace)];
    return [
      unsentIn(session, session.cwd, DEFAULT_FILES, { status: 'unseen', reason: noWorkspace() }),
    ];
  },
  catalogs: [{ kinds: ['skill'], clash: 'first-wins', layOut }],
  skillTool: (session) =>
    isSecond(session)
      ? { name: 'Skill', parameter: 'skill', takes: 'name' }
      : { name: 'read_file', parameter: 'file_path', takes: 'path' },
  tools: TOOLS,
  onInvoke,
  assemble(session, found) {
    const workspace = workspaceOf(session);
    const parts = workspace
      ? [...systemParts(session, workspace, found), ...preloadedParts(session, workspace)]
      : found.map(({ part }) => part);
    const channels: Channel[] = [{ id: 'system', parts, separator: '' }];
    if (workspace && isSecond(session)) channels.push(vendorChannel('context', 'memory guidance'));
    return {
      channels,
      ...(workspace
        ? notesOf(session, workspace, isSecond(session) && isInHome(session, workspace))
        : { assumptions: [String(noWorkspace())] }),
    };
  },
  choices(session) {
    const agents = homeWorkspaces(session).map(({ agent }) => agent);
    if (agents.length === 0) return [];
    return [{ option: 'agent', values: ['', ...agents], selected: session.options.agent ?? '' }];
  },
  // A workspace in the home is judged as itself, whatever the working folder.
  variants: (session) =>
    homeWorkspaces(session)
      .filter(({ folder }) => folder !== workspaceOf(session))
      .map(({ agent, folder }) => ({ options: { agent }, folder })),
};

function noWorkspace(): Message {
  return msg(
    'This folder is not a QwenPaw workspace: it has no `agent.json`, nor SOUL.md beside PROFILE.md.',
  );
}
