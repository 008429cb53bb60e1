import { isPlainTextName, likelyPlaceholder } from '../../syntax/prompt';
import { excerpt, msg, t } from '../../i18n';
import type { Rule } from '../rule';
import { namingInConfig } from '../shared/config-edits';

export const templateOffer: Rule = {
  id: 'template/offer',
  severities: ['info'],
  isOffer: true,
  example: {
    bad: { 'reply.txt': 'Greet <<customer>>.' },
    good: { 'reply.txt': 'Greet <<customer>>.', 'preamble.yaml': 'templates: [reply.txt]' },
  },
  explain: () => ({
    what: t(
      'An open Markdown or text file has a `<<name>>` in its prose. Only an editor shows this, as a hint.',
    ),
    why: t('If your own code fills it in, nothing checks the names until the file is a template.'),
    fix: t('Name the file under `templates`, or leave it as it is.'),
  }),
  check(context) {
    const { file, path } = context;
    const first = file && isPlainTextName(path) && likelyPlaceholder(file);
    if (!first) return [];
    const fixes = namingInConfig(context, 'templates', t('Treat this file as a template'));
    const message = msg(
      'Does your code fill in `<<{0}>>`? Treat this file as a template to check and preview its variables.',
      excerpt(first.variable.name),
    );
    if (fixes.length === 0) return [];
    return [{ at: file.at(first), severity: 'info', message, harnesses: [], fixes }];
  },
};
