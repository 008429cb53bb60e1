import type { Toolset } from '../../model/harness';
import { words } from '../kit/facts';

/** Those of its requests, then those that need a terminal or another model. */
export const TOOLS: Toolset = {
  names: words(
    `apply_patch exec exec_command followup_task interrupt_agent list_agents send_message sleep spawn_agent
    view_image wait wait_agent write_stdin request_user_input shell update_plan web_search`,
  ),
};
