import type { Toolset } from '../../model/harness';
import { words } from '../kit/facts';

/** Those of its requests, then those that need a terminal or another model. A project may add any name. */
export const TOOLS: Toolset = {
  names: words(
    `bash edit glob grep read skill task todowrite webfetch write
    apply_patch lsp question websearch list patch multiedit todoread`,
  ),
  isOpen: true,
};
