import * as paths from '../../files/paths';
import { msg, t } from '../../i18n';
import type { Report } from '../../model/finding';
import { Certainty, mentionsOf } from '../../syntax/mentions';
import { inFile } from '../example';
import type { Rule } from '../rule';
import {
  bringsCode,
  isOnlyForOthers,
  proseOf,
  skipWithoutHistory,
  staleReport,
  withinLimit,
} from '../shared/prose';

export const referenceCode: Rule = {
  id: 'reference/code',
  severities: ['warning'],
  readsProject: true,
  checksBundled: true,
  example: inFile('AGENTS.md', 'Call `readTides` first.', 'Call `loadTides` first.', {
    'src/tides.ts': {
      committed: 'export function readTides() {}',
      now: 'export function loadTides() {}',
    },
  }),
  explain: () => ({
    what: t('A name in a code span was in the code, and no longer is.'),
    why: t(
      'The model looks for it, or writes code that uses it. It is reported if the code defined it in the last 30 commits, or at one of 12 times in the history of the agent files. The editor checks a new name once the file is saved.',
    ),
    fix: t('Say what the code has now, or remove the sentence.'),
  }),
  check(context) {
    const file = proseOf(context);
    const mentions =
      file && !isOnlyForOthers(context) && !bringsCode(context) ? mentionsOf(file, 'codeName') : [];
    if (!file || mentions.length === 0) return [];
    const { missing, removed, gap } = context.removedNames();
    return withinLimit(context, mentions).flatMap((mention): Report[] => {
      const { target: name } = mention;
      if (!missing.has(name) || mention.certainty < Certainty.possible) return [];
      const { words } = mention;
      if (words.allowsAbsence || words.isExample) return [];
      const former = removed.get(name);
      if (!former) {
        skipWithoutHistory(context, gap);
        return [];
      }
      const fault = msg(
        'The code no longer has `{0}`, which was in `{1}`.',
        name,
        paths.relativePosix(context.root, former),
      );
      const advice = msg('Say what the code has now, or remove the sentence.');
      return [staleReport(context, file.at(mention), fault, [], advice)];
    });
  },
};
