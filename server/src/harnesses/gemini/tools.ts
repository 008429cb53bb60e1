import type { Toolset } from '../../model/harness';
import { words } from '../kit/facts';

/** Those that a subagent may name. `search_file_content` is an older name for `grep_search`. */
export const TOOLS: Toolset = {
  names: words(
    `activate_skill ask_user complete_task enter_plan_mode exit_plan_mode get_internal_docs glob
    google_web_search grep_search invoke_agent list_directory list_mcp_resources read_file
    read_many_files read_mcp_resource replace run_shell_command tracker_add_dependency
    tracker_create_task tracker_get_task tracker_list_tasks tracker_update_task tracker_visualize
    update_topic web_fetch write_file write_todos search_file_content`,
  ),
  added: /^(?:\*|mcp_\*|mcp_[^_]+_.+|discovered_tool_.*)$/,
};
