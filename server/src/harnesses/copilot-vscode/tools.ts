import type { Toolset } from '../../model/harness';
import { words } from '../kit/facts';

/** Those of its requests. An extension may add any name. */
export const TOOLS: Toolset = {
  names: words(
    `create_and_run_task create_directory create_file create_new_workspace edit_notebook_file file_search
    get_errors get_task_output get_terminal_output github_repo grep_search insert_edit_into_file
    kill_terminal list_dir manage_todo_list memory read_file replace_string_in_file run_in_terminal
    run_notebook_cell run_vscode_command runSubagent send_to_terminal skill view_image`,
  ),
  isOpen: true,
};
