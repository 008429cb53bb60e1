// A run of the user's own agent, on trials that `inScratch` has prepared.
import { t } from '../../i18n';
import type { Agent, AgentEvent, AgentProgram } from '../../model/agent-program';
import { entryNamed, skillsLoadedBy } from './loads';
import { MOST_STEPS, type Runner } from './runner';

export function agentRunner(program: AgentProgram, agent: Agent): Runner {
  return {
    keyOf: ({ name, scratch = [] }, query) =>
      JSON.stringify([program.command, name, [...scratch], query]),
    async run(skill, query, signal) {
      const typed = [...query.matchAll(program.typedSkill)];
      const loaded = new Set(
        typed.flatMap(([, name = '']) => entryNamed(skill.entries, name)?.name ?? []),
      );
      const steps = new Set<string>();
      let hasAnswered = false;
      const isEnough = (event: AgentEvent): boolean => {
        if ('error' in event) throw new Error(event.error);
        if ('isOver' in event && !hasAnswered) throw new Error(t('The reply was empty.'));
        if ('step' in event) steps.add(event.step);
        if ('text' in event) hasAnswered ||= !!event.text.trim();
        if ('call' in event) for (const name of skillsLoadedBy(skill, event.call)) loaded.add(name);
        if ('loaded' in event)
          loaded.add(entryNamed(skill.entries, event.loaded)?.name ?? event.loaded);
        return 'isOver' in event || loaded.has(skill.name) || steps.size > MOST_STEPS;
      };
      const input = program.inert?.(query) ?? query;
      if (!loaded.has(skill.name))
        await agent({ files: skill.scratch ?? new Map(), input, isEnough }, signal);
      return [...loaded];
    },
  };
}
