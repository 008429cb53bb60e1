import type { Toolset } from '../../model/harness';
import { words } from '../kit/facts';

const RECORDED = `agent edit get_goal glob grep_search list_agents loop_wakeup monitor notebook_edit read_file
  read_mcp_resource report_findings run_shell_command skill tool_call tool_search update_goal web_fetch
  write_file zoom_image`;
/** Its package declares these, and offers them only in a terminal or with a setting. */
const CONDITIONAL = `artifact ask_user_question create_sub_session cron_create cron_delete cron_list
  display_image enter_plan_mode enter_worktree exec exit_plan_mode exit_worktree image_gen list_directory lsp
  propose_goal record_artifact record_source request_shutdown save_memory send_message structured_output
  task_create task_list task_stop task_update team_create team_delete team_plan_approval todo_write
  web_search workflow`;

/** A subagent may also name a tool as the terminal shows it: `read_file` as `ReadFile`, but these otherwise. */
const SHOWN_AS: Readonly<Record<string, string>> = {
  grep_search: 'Grep',
  run_shell_command: 'Shell',
  todo_write: 'TodoList',
  list_directory: 'ListFiles',
  get_goal: 'Goal',
};

export function shownNameOf(name: string): string {
  return SHOWN_AS[name] ?? name.replace(/(?:^|_)(.)/g, (_, first: string) => first.toUpperCase());
}

const OWN = [...words(`${RECORDED} ${CONDITIONAL}`)];

export const TOOLS: Toolset = {
  names: new Set([...OWN, ...OWN.map(shownNameOf)]),
  added: /^mcp__|^omni_|\*/,
};
