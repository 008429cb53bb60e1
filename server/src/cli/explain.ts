import { meantBy } from '../syntax/meant';
import { sentences, t } from '../i18n';
import { RULES } from '../rules';
import { exampleText, type ExampleFiles } from '../rules/example';
import type { Rule } from '../rules/rule';
import {
  EXIT,
  inertLines,
  padded,
  paint,
  paintedSeverity,
  paragraph,
  print,
  UsageError,
} from './terminal';

/** One rule in full, or without an id every rule in a line. */
export function explain(id: string | undefined): number {
  print(id === undefined ? listOfRules() : explanationOf(ruleNamed(id)));
  return EXIT.fine;
}

export function ruleNamed(id: string): Rule {
  const rule = RULES.find((each) => each.id === id);
  if (rule) return rule;
  const ids = RULES.map((each) => each.id);
  const meant = meantBy(id, ids);
  const advice = meant ? t('Did you mean `{0}`?', meant) : t('`preamble explain` lists the rules.');
  throw new UsageError(sentences(t('Unknown rule `{0}`.', id), advice));
}

function listOfRules(): string {
  const width = Math.max(...RULES.map(({ id }) => id.length));
  return RULES.map(
    (rule) => `${paint('bold', padded(rule.id, width))}  ${rule.explain().what}\n`,
  ).join('');
}

function explanationOf(rule: Rule): string {
  const { what, why, fix } = rule.explain();
  const section = (title: string, body: string): string => `${paint('bold', title)}\n${body}`;
  const example = (files: ExampleFiles): string =>
    inertLines(exampleText(files)).replace(/^(?=.)/gm, '  ');
  const sections = [
    `${paint('bold', rule.id)}  ${rule.severities.map(paintedSeverity).join(' / ')}\n${what}`,
    section(t('Why'), paragraph(why)),
    section(t('Reported'), example(rule.example.bad)),
    section(t('Not reported'), example(rule.example.good)),
    section(t('Fix'), paragraph(fix)),
  ];
  return `${sections.join('\n\n')}\n`;
}
