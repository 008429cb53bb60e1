import { existsSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { PROMPT, type Driver, type Entry } from '../driver';
import type { ToolCall } from '../mock';
import type { Workspace } from '../probe';
import { chatCompletions } from '../protocols';
import { eventsOf, TASK, typed } from '../steps';
import { captures, textsOf } from './texts';
import { chatInWindow } from './vscode-window';

const ATTACHMENT = '<attachment filePath="';
/** Where the wrapper of the three lists and the attached files opens, and where it closes. */
const OWN_TEXT =
  /\n\n<instructions>\n(?=<(?:instructions>|skills>|agents>|attachment ))([^]*)\n\n?<\/instructions>/;
const SKILL =
  /<skill>\n<name>.*<\/name>\n<description>([^<]*)<\/description>\n<file>(.*)<\/file>\n<\/skill>/g;
const SHIPPED_SKILLS = [
  'project-setup-info-local',
  'get-search-view-results',
  'agent-customization',
  'chronicle',
];
const SHIPPED_AGENT = /\n<agent>\n<name>Explore<\/name>\n[^]*?<\/agent>/;

/** The system message: the vendor's prose, the three lists, and the attached files. */
function sectionsOf(whole: string): { system: string; lists: string; attached: string } {
  const match = OWN_TEXT.exec(whole);
  const own = match?.[1] ?? '';
  const [lists = ''] = own.split(ATTACHMENT);
  return {
    system: whole.slice(0, match?.index),
    lists,
    attached: own.slice(lists.length).trimEnd(),
  };
}

/** The user's text is escaped in a list, so it cannot hold the closing tag. */
function listIn(text: string, tag: string): string | null {
  return new RegExp(`<${tag}>\n[^]*?\n</${tag}>`).exec(text)?.[0] ?? null;
}

/** Without the skill tool, the model is told to read the skill's file. */
function loading(skill: string, { cwd }: Workspace): ToolCall {
  const settings = join(cwd, '.vscode/settings.json');
  const hasTool = existsSync(settings) && readFileSync(settings, 'utf8').includes('skillTool');
  const filePath = join(cwd, '.agents/skills', skill, 'SKILL.md');
  return hasTool
    ? { name: 'skill', input: { skill } }
    : { name: 'read_file', input: { filePath, startLine: 1, endLine: 100_000 } };
}

export const copilotVscode: Driver = {
  id: 'copilot-vscode',
  package: 'code-server',
  version: '4.139.1',
  releaseIn: (version) => version.replace(/^4\./, '1.'),
  node: 24,
  innerPackage: 'lib/vscode',
  protocol: chatCompletions,
  launch(context) {
    const { workspace } = context;
    const read = eventsOf(workspace).flatMap((event) => ('read' in event ? event.read : []));
    return chatInWindow(context, {
      message: (workspace.isTyped && typed('/', workspace)) || PROMPT,
      attached: read,
    });
  },
  call(event, workspace) {
    if ('spawn' in event) {
      const input = { description: 'Task', prompt: TASK, agentName: event.spawn };
      return { name: 'runSubagent', input };
    }
    // A rule comes only with a file that the user attaches, so that is what stands for a read.
    return 'read' in event || workspace.isTyped ? undefined : loading(event.invoke, workspace);
  },
  split(request) {
    const { system, lists, attached } = sectionsOf(textsOf(request.messages)[0] ?? '');
    return {
      system,
      context: listIn(lists, 'instructions'),
      instructions: attached || null,
      skills: listIn(lists, 'skills'),
    };
  },
  instructionsFrom: ATTACHMENT,
  files: (instructions) => captures(instructions, /^<attachment filePath="(.*)">$/gm),
  lists(request) {
    const [lists = ''] = (textsOf(request.messages)[0] ?? '').split(ATTACHMENT);
    return [
      /^<instruction>\n[^]*?\n<\/instructions>/m.exec(lists)?.[0] ?? [],
      /^<agent>\n[^]*\n<\/agent>/m.exec(lists.replace(SHIPPED_AGENT, ''))?.[0] ?? [],
    ].flat();
  },
  entries(skills) {
    const rest = /^Additional skills available .*?: (.*?)(?:\.\.\. and .*)?$/m.exec(skills)?.[1];
    return [
      ...[...skills.matchAll(SKILL)].map(([text, description, path = '']): Entry => ({
        name: basename(dirname(path)),
        text,
        description,
        // Paths are compared as a list only where every entry has one.
        path: rest === undefined ? path : undefined,
        shipped: path.includes('/extensions/copilot/'),
      })),
      ...(rest?.split(', ') ?? []).map((name) => ({
        name,
        text: name,
        shipped: SHIPPED_SKILLS.includes(name) || name.startsWith('[vendor text: '),
      })),
    ];
  },
};
