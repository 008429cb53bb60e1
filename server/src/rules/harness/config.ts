import { t } from '../../i18n';
import { inFile } from '../example';
import type { Rule } from '../rule';
import { configReportsOf } from '../shared/config';

export const harnessConfig: Rule = {
  id: 'harness/config',
  severities: ['error', 'warning'],
  example: inFile(
    '~/.codex/config.toml',
    'project_doc_max_bytes = 64k',
    'project_doc_max_bytes = 65536',
  ),
  explain: () => ({
    what: t("A harness's own config file is broken."),
    why: t(
      'The harness refuses to start, or runs without the setting. The other harnesses are still checked.',
    ),
    fix: t('Correct what the message names.'),
  }),
  check: (context) => configReportsOf(context, 'config'),
};
