import type { Toolset } from '../../model/harness';
import { words } from '../kit/facts';

/** Those of its requests. */
export const TOOLS: Toolset = {
  names: words(
    `Skill browser chat_with_agent check_agent_task desktop_screenshot edit_file execute_shell_command
    get_current_time glob_search grep_search list_agents memory_search read_file send_file_to_user
    spawn_subagent submit_to_agent view_audio view_image view_video web_fetch web_search write_file`,
  ),
};
