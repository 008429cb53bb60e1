import { t } from '../../i18n';
import { inFile, withFields } from '../example';
import type { Rule } from '../rule';
import { reportsOf } from '../shared/reports';

export const skillCatalogBudget: Rule = {
  id: 'skill/catalog-budget',
  severities: ['warning'],
  marksNoText: true,
  example: inFile(
    '.claude/skills/port-{1..80}/SKILL.md',
    [
      '---\nname: port-{n}\ndescription: Use when asked about port {n}.',
      { repeat: ' Reads tide tables.', times: 24 },
      '\n---',
    ],
    withFields('name: port-{n}', 'description: Use when asked about port {n}.'),
  ),
  readsProject: true,
  explain: () => ({
    what: t("The list of skills is larger than a harness's budget for it."),
    why: t(
      "Descriptions shrink, then vanish. The budget follows the model's window, which `limits.window` states. It is reported once, on the first skill that loses.",
    ),
    fix: t('Shorten the descriptions, or switch off skills that are not needed.'),
  }),
  check: ({ form, overflows }) =>
    form === 'listed' ? reportsOf(overflows(), 'catalog-budget') : [],
};
