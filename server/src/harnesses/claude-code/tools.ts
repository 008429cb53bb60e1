import type { Toolset } from '../../model/harness';
import { words } from '../kit/facts';

const RECORDED = `Agent Bash CronCreate Edit Glob Grep ListAgents Monitor NotebookEdit Read ReportFindings
  ScheduleWakeup SendMessage Skill TaskStop ToolSearch WebFetch WebSearch Workflow Write`;
/** The program has these names too, but no recorded request does: they need a terminal, Windows or a setting. */
const CONDITIONAL = `Artifact AskUserQuestion CronDelete CronList EnterPlanMode EnterWorktree ExitPlanMode
  ExitWorktree ListMcpResourcesTool LSP PowerShell PushNotification ReadMcpResourceTool RemoteTrigger
  SendUserFile SendUserMessage TaskCreate TaskGet TaskList TaskOutput TaskUpdate TodoWrite WaitForMcpServers`;

/** Older names, which still work. */
export const ALIASES: Readonly<Record<string, string>> = {
  Task: 'Agent',
  KillShell: 'TaskStop',
  KillBash: 'TaskStop',
};

export const TOOLS: Toolset = {
  names: words(`${RECORDED} ${CONDITIONAL} ${Object.keys(ALIASES).join(' ')}`),
  added: /^mcp__|\*/,
};
