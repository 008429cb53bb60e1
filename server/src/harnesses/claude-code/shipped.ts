// Claude Code's own skills and commands, by name and size alone.
import { descriptionLimitOf } from './budget';
import type { Config } from './config';

/** The characters of each description, in listing order. The budget never takes these away. */
const BUNDLED = {
  dataviz: 1436,
  'update-config': 690,
  'keybindings-help': 228,
  'code-review': 1060,
  simplify: 176,
  'fewer-permission-prompts': 163,
  loop: 336,
  'claude-api': 1172,
  'workflow-authoring': 230,
  run: 361,
  'plugin-authoring': 255,
};
/** These compete for room like a user's skills, after them. */
const BUILT_IN = { init: 59, 'security-review': 71 };
/** It comes from a plugin, so `disableBundledSkills` leaves it. */
const FROM_PLUGIN = 'plugin-authoring';

/** No skill is given one of these as its second name. */
export const RESERVED_NAMES = new Set([
  ...Object.keys({ ...BUNDLED, ...BUILT_IN }),
  ...`add-dir agents batch branch btw bug clear compact config context copy debug diff doctor effort
  exit export fast feedback help hooks ide insights login logout mcp memory model permissions plan
  plugin release-notes rename resume rewind sandbox skills status statusline tasks theme usage
  verify deep-research workflows`.split(/\s+/),
]);

export interface Line {
  /** The width of `- name`. */
  readonly bare: number;
  /** The width of `: description`. */
  readonly extra: number;
  readonly isProtected?: boolean;
}

export function shippedLines(config: Config, taken: Set<string>): Line[] {
  const limit = descriptionLimitOf(config);
  const isOff =
    config.boolean('disableBundledSkills') ||
    config.switchedOn('CLAUDE_CODE_DISABLE_BUNDLED_SKILLS');
  return Object.entries({ ...BUNDLED, ...BUILT_IN }).flatMap(([name, length]) => {
    const override = config.string('skillOverrides', name) ?? 'on';
    const isListed = override === 'on' || override === 'name-only';
    if (!isListed || taken.has(name) || (isOff && name !== FROM_PLUGIN)) return [];
    const extra = override === 'on' ? Math.min(length, limit) + 2 : 0;
    return [{ bare: name.length + 2, extra, isProtected: name in BUNDLED }];
  });
}
