import { t } from '../../i18n';
import { inFile } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const harnessUpgrade: Rule = {
  id: 'harness/upgrade',
  severities: ['error', 'warning', 'info'],
  example: inFile(
    '~/.dsh/cordis.patch.yml',
    '- id: system-prompt\n  config:\n    persona: You are a release engineer.',
    '- id: system-prompt\n  config:\n    personaPrefix: You are a release engineer.',
    { 'preamble.yaml': 'dsh: { profile: headless }\nreleases: { dsh: 0.2.0 }' },
  ),
  explain: () => ({
    what: t(
      'A key, folder or link works only in other releases of the harness, or only until a later one.',
    ),
    why: t(
      'An upgrade drops it, often in silence. It is advice while the older release applies, and an error once the newer one does.',
    ),
    fix: t(
      'Apply the offered rewrite when you upgrade. The older release does not read the new form.',
    ),
  }),
  check: ({ losses }) => reportsOf(losses, 'upgrade'),
};
