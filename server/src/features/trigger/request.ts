// The first request of a run: the harness's own, with a few lines of ours for the vendor's prose.
import type { ChatRequest, ChatTool } from '../../model/chat';
import { conversationOf } from '../../model/request-body';
import type { SkillTool } from '../../model/skill-tool';
import type { ListedSkill } from './catalog';

const ROLE =
  "You are an agent that works in the user's project, with the tools that you are given.";
const SKILLS =
  'A skill is a set of instructions for one kind of task, and those that you have are listed. ' +
  "If one fits the user's request, load it before you answer. If none fits, go on without.";

const TOOL_DESCRIPTIONS: Record<SkillTool['takes'], string> = {
  name: 'Loads one of the listed skills, by its name.',
  path: 'Reads a file.',
  command: 'Runs a shell command, and gives what it prints.',
};

/** Every harness has such a tool. With the skill tool alone, a model would call that too often. */
const READ_TOOL: SkillTool = { name: 'read_file', parameter: 'path', takes: 'path' };

/** Completes "To load a skill, …". */
export function wayToLoad({ name, takes }: SkillTool): string {
  return takes === 'name'
    ? `call the tool \`${name}\` with its name`
    : `read its SKILL.md with the tool \`${name}\``;
}

export function requestOf({ assembly, tool }: ListedSkill, query: string): ChatRequest {
  const channels = assembly.channels.map((channel) => ({
    ...channel,
    parts: channel.parts.filter(({ kind }) => kind !== 'vendor'),
  }));
  const { system, messages } = conversationOf({ channels }, ['system', 'developer'], query);
  const prose = `${ROLE}\n${SKILLS} To load a skill, ${wayToLoad(tool)}.`;
  return {
    system: system ? `${prose}\n\n${system}` : prose,
    // Few servers take a system message within a conversation.
    messages: messages.map(({ content }) => ({ role: 'user', text: content })),
    tools: (tool.takes === 'name' ? [tool, READ_TOOL] : [tool]).map(schemaOf),
  };
}

function schemaOf({ name, parameter, takes }: SkillTool): ChatTool {
  const properties = { [parameter]: { type: 'string' } };
  return {
    name,
    description: TOOL_DESCRIPTIONS[takes],
    parameters: { type: 'object', properties, required: [parameter] },
  };
}
