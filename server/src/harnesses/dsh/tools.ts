import type { Toolset } from '../../model/harness';
import { words } from '../kit/facts';

/** Those of its requests, under any shipped preset. */
export const TOOLS: Toolset = {
  names: words(
    `ask_user_question bash create_goal edit exit_plan_mode get_goal glob grep interrupt_agent job_kill
    job_list job_output list_agents present read read_image run_code send_message skill
    str_replace_editor subagent subagent_fork todo_write update_goal web_fetch web_search workflow
    working_directory write`,
  ),
};
