import * as paths from '../../files/paths';
import { msg, t } from '../../i18n';
import { vendorChannel } from '../../model/assembly';
import { bodyPart } from '../../model/conversation';
import type { Harness } from '../../model/harness';
import { anyOf, fields, release, slotsOf } from '../kit/facts';
import { asSubagent } from '../kit/subagents';
import { instructionsOf, instructionSources, NAMES, onRead } from './instructions';
import { CATALOGS, listedSources } from './listed';
import { globMatcher } from './rules';

export const cursor: Harness = {
  id: 'cursor',
  title: 'Cursor',
  // Its docs have no version, so this is the month in which they were read. The source is that of
  // `@cursor/sdk` 1.5.3.
  releases: [
    release('2026.11', {
      source: ['instructions', 'rule', 'skill'],
      docs: ['command', 'subagent'],
    }),
  ],
  slots: [
    ...slotsOf('system', 'system'),
    ...slotsOf('user', 'instructions', 'skills', 'subagents', 'commands'),
  ],
  patterns: {
    instructions: [...NAMES, '.cursorrules'],
    rule: ['.cursor/rules/**/*.{md,mdc}'],
    skill: ['.cursor', '.agents', '.claude', '.codex'].map(
      (folder) => `${folder}/skills/**/SKILL.md`,
    ),
    command: ['.cursor/commands/*.md'],
    subagent: ['.cursor/agents/*.md'],
    manifest: ['.cursor-plugin/plugin.json'],
  },
  skillFields: [
    ...fields('string', 'name', 'description'),
    ...fields('boolean', 'disable-model-invocation'),
  ],
  otherFields: {
    rule: [...fields('string', 'description', 'globs'), ...fields('boolean', 'alwaysApply')],
    subagent: fields('string', 'name', 'description', 'model'),
  },
  isMarkedBy: anyOf('.cursor', '.cursorrules'),
  homeOf: ({ home }) => paths.child(home, '.cursor'),
  sources: (session) => [...instructionSources(session), ...listedSources(session)],
  catalogs: CATALOGS,
  onRead,
  onSpawn(_, callee, main) {
    const unknown = {
      reason: msg('The docs do not say whether a subagent gets it.'),
      status: 'not-modelled',
    } as const;
    return asSubagent(
      main,
      { parts: [bodyPart(callee)], separator: '\n\n' },
      { instructions: unknown, skills: unknown },
    );
  },
  globMatcher,
  assemble: (_, found) => ({
    channels: [vendorChannel('system', 'system prompt'), instructionsOf(found)],
    assumptions: [
      t(
        "Cursor's SDK shows which files are sent, and not in what order or framing. Its editor may differ.",
      ),
      t('The files of other programs, such as CLAUDE.md, are taken to be switched on.'),
    ],
  }),
};
