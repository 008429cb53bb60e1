import { joined, t } from '../../i18n';
import { inFile } from '../example';
import type { Rule } from '../rule';

export const configInvalid: Rule = {
  id: 'config/invalid',
  severities: ['error'],
  example: inFile('preamble.yaml', 'harneses: [dsh]', 'harnesses: [dsh]'),
  explain: () => ({
    what: t('`preamble.yaml` has a wrong key or value.'),
    why: t('The setting has no effect. The editor goes on without it, and the command line stops.'),
    fix: t('Use the nearest right key, which the message names.'),
  }),
  check: ({ configCauses }) =>
    configCauses.map(({ at, severity, reason, advice, fixes }) => {
      return { at, severity, message: joined(reason, advice), harnesses: [], fixes };
    }),
};
