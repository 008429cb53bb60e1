import { t } from '../i18n';
import type { Assembler } from '../model/harness';
import type { Session } from '../model/session';
import { assemble } from './assemble';
import { promptOf } from './prompt';
import type { PromptSource } from './sources';
import { Variables } from './variables';

/** Assembles Preamble's own prompt files: the one named by the option `file`, in the option `scope`. */
export const promptRenderer: Assembler = {
  id: 'prompt',
  get title() {
    return t('Prompt file');
  },
  releases: [{ version: '1', evidence: { prompt: 'recorded' } }],
  slots: [{ id: 'system' }, { id: 'context' }, { id: 'tools' }],
  assemble,
  choices(session) {
    const { names } = promptOf(session).scopes;
    const selected = session.options.scope ?? '';
    return names.size > 0 ? [{ option: 'scope', values: ['', ...names], selected }] : [];
  },
  variants: (session) => promptOf(session).scopes.checked.map((scope) => ({ options: { scope } })),
};

/** What an editor may ask about a prompt, beyond its assembly. */
export interface Template {
  /** Its files, the rendered one last. */
  readonly sources: readonly PromptSource[];
  /** As they are in the session's scope. */
  readonly variables: Pick<Variables, 'get' | 'isKnown' | 'knownNames'>;
}

export function templateOf(session: Session): Template {
  const prompt = promptOf(session);
  return { sources: prompt.sources.all, variables: new Variables(prompt, session) };
}
