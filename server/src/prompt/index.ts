import { excerpt, sentences, t } from '../i18n';
import type { Assembler } from '../model/harness';
import type { Session } from '../model/session';
import { nearest } from '../syntax/nearest';
import { didYouMean } from '../syntax/prompt';
import { assemble } from './assemble';
import { BUILT_INS } from './built-ins';
import { promptOf } from './prompt';
import type { PromptSource } from './sources';
import { usedNamesOf } from './variable-causes';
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

/** A sentence for each of the caller's values that nothing in the prompt takes. */
export function unusedValuesOf(session: Session): string[] {
  const prompt = promptOf(session);
  const known = new Set([...prompt.declared, ...usedNamesOf(prompt), ...BUILT_INS.keys()]);
  return [...session.variables.keys()]
    .filter((name) => !known.has(name))
    .map((name) => {
      const meant = nearest(name, known);
      return sentences(
        t('The prompt has no variable `{0}`.', excerpt(name)),
        meant && didYouMean(meant),
      );
    });
}
