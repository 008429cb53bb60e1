import { t } from '../../i18n';
import { inFile } from '../example';
import type { Rule } from '../rule';
import { configReportsOf } from '../shared/config';

export const dshConfig: Rule = {
  id: 'dsh/config',
  severities: ['error', 'warning'],
  example: inFile(
    '~/.dsh/cordis.patch.yml',
    '- id: agent-instructions\n  config: {}',
    '- id: agent-instructions\n  config: { maxBytes: 65536 }',
    { 'preamble.yaml': 'dsh: { profile: headless }' },
  ),
  explain: () => ({
    what: t('dsh would refuse the composition, or a row has no effect.'),
    why: t(
      "A patch replaces a row's whole `config`, and under the `web` profile the preset's rows count in place of the profile's.",
    ),
    fix: t('Correct the row, or move it to the preset.'),
  }),
  check: (context) => configReportsOf(context, 'composition'),
};
