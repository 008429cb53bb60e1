import { t } from '../i18n';

/** How a file's text travels, which is all that a feature needs to know of its kind. */
export type Form =
  /** Its text is sent. */
  | 'whole'
  /** An entry for it is sent in a list, and its body once it is called on. */
  | 'listed'
  /** The user's own program renders it. */
  | 'template'
  /** It shapes what is sent, and is not sent itself. */
  | 'settings';

interface KindFacts {
  readonly form: Form;
  /** For a heading over several. */
  plural(): string;
}

export const KINDS = {
  instructions: { form: 'whole', plural: () => t('Instructions') },
  rule: { form: 'whole', plural: () => t('Rules') },
  skill: { form: 'listed', plural: () => t('Skills') },
  command: { form: 'listed', plural: () => t('Commands') },
  subagent: { form: 'listed', plural: () => t('Subagents') },
  prompt: { form: 'template', plural: () => t('Prompts') },
  manifest: { form: 'settings', plural: () => t('Manifests') },
  config: { form: 'settings', plural: () => t('Settings') },
} as const satisfies Record<string, KindFacts>;

export type Kind = keyof typeof KINDS;
