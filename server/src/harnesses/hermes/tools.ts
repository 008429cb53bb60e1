import type { Toolset } from '../../model/harness';
import { words } from '../kit/facts';

/** Those of its requests, then those that need a key. */
export const TOOLS: Toolset = {
  names: words(
    `browser_back browser_click browser_console browser_get_images browser_navigate browser_press
    browser_scroll browser_snapshot browser_type clarify delegate_task execute_code memory patch process
    read_file search_files session_search skill_manage skill_view skills_list terminal todo write_file
    web_extract web_search`,
  ),
};
