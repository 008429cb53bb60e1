import { LIMITS } from '../../files/limits';
import { msg, t } from '../../i18n';
import { idsOf, titlesOf } from '../../model/run';
import { isNotText } from '../../model/unreadable';
import { prosePlaceholders } from '../../syntax/prompt';
import { inFile } from '../example';
import type { Rule } from '../rule';
import { namingInConfig } from '../shared/config-edits';

export const templateUnfilled: Rule = {
  id: 'template/unfilled',
  severities: ['warning'],
  example: inFile('AGENTS.md', 'You work for <<team>>.', 'You work for the harbour office.'),
  explain: () => ({
    what: t('The prose of an instruction file or a skill holds a `<<name>>`.'),
    why: t('No harness fills it in, so the model reads the brackets.'),
    fix: t(
      'Write the value. If your own code fills it in, name the file under `prompts`: it is then checked and previewed as a template.',
    ),
  }),
  check(context) {
    const { file, form, fates, renderers } = context;
    if (!file?.text.includes('<<') || (form !== 'listed' && form !== 'whole')) return [];
    if (isNotText(file) || renderers.length > 0) return [];
    const sending = fates.filter(({ part }) => !['unseen', 'overridden'].includes(part.status));
    if (sending.length === 0) return [];
    const [titles, harnesses] = [titlesOf(sending), idsOf(sending)];
    const fixes = namingInConfig(
      context,
      'prompts',
      t('Name this file under `prompts` in preamble.yaml'),
    );
    return prosePlaceholders(file, LIMITS.findingsPerRule).map((placeholder) => ({
      at: file.at(placeholder),
      severity: 'warning',
      message: msg(
        '{0} will send `<<{1}>>` as it is, unfilled. If this file is a template, name it under `prompts` in preamble.yaml.',
        titles,
        placeholder.variable.name,
      ),
      harnesses,
      fixes,
    }));
  },
};
