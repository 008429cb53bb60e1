// The headless profile, under a patch that leaves it the skill tool alone.
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import type { AgentProgram } from '../../model/agent-program';
import { itemsOf, stringOf, valueAt, type DataNode } from '../../syntax/data';
import { parseYaml } from '../../syntax/yaml';
import { textAt } from '../kit/log-fields';

const PROFILE = 'headless';
const PATCH = 'patch.yml';
const OWN = '@deepseek-ai/';
/** Its own plugins that give a tool, or start a program. */
const ACTING =
  /dsh-(?:tool-(?!skill|call-)|experimental-|(?:web)?hook|mcp|plugin-manager|plan-mode|ptc|workflow|session-title-)/;

export const program: AgentProgram = {
  command: 'dsh',
  options: { profile: PROFILE },
  instructionsFile: 'AGENTS.md',
  skillsFolder: '.agents/skills',
  listingKeys: ['name', 'description'],
  typedSkill: /(?<!\S)\/([a-z0-9-]+)(?!\S)/g,
  inquiries: [['--profile', PROFILE, '--dump-config']],
  start({ answers: [config = ''], model, spare }) {
    const rows = rowsIn(parseYaml(config).root);
    if (rows.length === 0) throw new Error(t('Its plugins could not be listed.'));
    const usual = rows.find((row) => textOf(row, 'id') === 'agent-default-model');
    const provider = stringOf(valueAt(usual, 'config', 'provider'));
    const patch = [
      ...rows.filter(acts).map((row) => ({ id: idOf(row), disabled: true })),
      { id: 'tools', config: { mode: 'native' } },
      { id: 'session-persistence-jsonl', config: { root: paths.child(spare, 'sessions') } },
      ...(model ? [{ id: 'agent-default-model', config: { provider, model } }] : []),
    ];
    return {
      args: ['--profile', PROFILE, '--patch', paths.child(spare, PATCH), '--json', '-'],
      files: { [PATCH]: JSON.stringify(patch) },
    };
  },
  eventsIn(line) {
    const type = textAt(line, 'phase') ?? textAt(line, 'type');
    if (type === 'step_start') return [{ step: JSON.stringify(line) }];
    if (type === 'text') return [{ text: textAt(line, 'text') ?? '' }];
    if (type === 'turn_end') {
      const kind = textAt(line, 'reason', 'kind') ?? '';
      if (kind === 'completed') return [{ isOver: true }];
      return [{ error: textAt(line, 'reason', 'error', 'message') ?? kind }];
    }
    const call = textAt(line, 'tool') === 'skill' && textAt(line, 'input', 'name');
    const loaded = /^<skill_content name="([^"]+)"/.exec(textAt(line, 'result') ?? '')?.[1];
    return call ? [{ call }] : loaded ? [{ loaded }] : [];
  },
};

function textOf(row: DataNode, key: string): string | undefined {
  return stringOf(valueAt(row, key));
}

/** A group's config is its rows. */
function rowsIn(list: DataNode | undefined): DataNode[] {
  return itemsOf(list).flatMap((row) =>
    valueAt(row, 'group') ? rowsIn(valueAt(row, 'config')) : row,
  );
}

/** What another's plugin does is not known. One that connects a model is needed all the same. */
function acts(row: DataNode): boolean {
  const name = textOf(row, 'name') ?? '';
  return name.startsWith(OWN) ? ACTING.test(name) : !/\bllm\b/.test(name);
}

function idOf(row: DataNode): string {
  const id = textOf(row, 'id');
  if (id) return id;
  throw new Error(t('`{0}` has no `id`, so it cannot be switched off.', textOf(row, 'name') ?? ''));
}
