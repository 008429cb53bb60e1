import type { Part } from '../../model/assembly';
import { t } from '../../i18n';

/** These names also stand in JSON and in rendered text, so they are translated only for show. */
const NAMES = new Map<string, () => string>([
  ['agent identity', () => t('agent identity')],
  ['attached file', () => t('attached file')],
  ['base instructions', () => t('base instructions')],
  ['blocked notice', () => t('blocked notice')],
  ['budget notice', () => t('budget notice')],
  ['built-in skill', () => t('built-in skill')],
  ['built-in skills', () => t('built-in skills')],
  ['built-in subagents', () => t('built-in subagents')],
  ['bundled skills', () => t('bundled skills')],
  ['category', () => t('category')],
  ['closing tag', () => t('closing tag')],
  ['context preface', () => t('context preface')],
  ['date, model and provider', () => t('date, model and provider')],
  ['date, platform and folder tree', () => t('date, platform and folder tree')],
  ['default prompt', () => t('default prompt')],
  ['environment', () => t('environment')],
  ['environment context', () => t('environment context')],
  ['execution contract', () => t('execution contract')],
  ['git status and environment', () => t('git status and environment')],
  ['guidance and hints', () => t('guidance and hints')],
  ['guidance for subagents', () => t('guidance for subagents')],
  ['heading', () => t('heading')],
  ['how to load a skill', () => t('how to load a skill')],
  ['how to use a skill', () => t('how to use a skill')],
  ['identity', () => t('identity')],
  ['media support and environment', () => t('media support and environment')],
  ['memory and user profile', () => t('memory and user profile')],
  ['memory guidance', () => t('memory guidance')],
  ['opening tag', () => t('opening tag')],
  ['output language', () => t('output language')],
  ['preface', () => t('preface')],
  ['runtime context', () => t('runtime context')],
  ['sandbox and approval policy', () => t('sandbox and approval policy')],
  ['session id', () => t('session id')],
  ['short preface', () => t('short preface')],
  ['skill fields', () => t('skill fields')],
  ['skill roots', () => t('skill roots')],
  ['skills preface', () => t('skills preface')],
  ['skills tag', () => t('skills tag')],
  ['system prompt', () => t('system prompt')],
  ['tool guidance', () => t('tool guidance')],
  ['tool schemas', () => t('tool schemas')],
  ['truncation marker', () => t('truncation marker')],
  ['web interface', () => t('web interface')],
  ['what a skill is', () => t('what a skill is')],
]);

/** What to call a part. Only the harness's own parts have names that are words. */
export function shownName({ kind, name }: Pick<Part, 'kind' | 'name'>): string {
  const isHarnessOwn = kind === 'vendor' || kind === 'framing';
  return (isHarnessOwn && NAMES.get(name)?.()) || name;
}
