import { t } from '../../i18n';
import type { Hook } from '../../model/hook';
import { commandHook } from '../kit/hooks';

export const hook: Hook = {
  ...commandHook('hooks.json', 'PostToolUse', 'apply_patch'),
  advice: () => t('Codex skips a new hook until you trust it: run `/hooks` there.'),
};
