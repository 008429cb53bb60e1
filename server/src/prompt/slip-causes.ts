// Slips of the hand that leave a prompt fit to render, but not as it was meant.
import type { Range } from '../files/source-file';
import { limitCause, type Cause } from '../model/cause';
import {
  BRACKETS,
  findMalformed,
  findPlaceholders,
  slipsFor,
  variableUses,
} from '../syntax/prompt';
import { LIMITS } from '../files/limits';
import { excerpt, msg } from '../i18n';
import { askAbout } from '../model/candidates';
import { replacementFix } from './causes';
import type { Prompt } from './prompt';
import type { PromptSource } from './sources';
import type { Variables } from './variables';

function notAPlaceholder(
  { file }: PromptSource,
  range: Range,
  meant: string,
  safe: boolean,
): Cause {
  const at = file.at(range);
  const typed = excerpt(file.text.slice(at.start, at.end));
  return {
    code: 'malformed-placeholder',
    at,
    severity: 'warning',
    reason: msg('`{0}` is not a placeholder, so it is sent as it is.', typed),
    advice: askAbout([excerpt(meant)]),
    fixes: [{ ...replacementFix(at, meant), safe }],
  };
}

export function malformedIn(source: PromptSource, variables: Variables): Cause[] {
  return findMalformed(source, new Set(variables.knownNames())).map(
    ({ meant, isCertain, ...range }) => notAPlaceholder(source, range, meant, isCertain),
  );
}

/** A declared variable in the brackets that this file does not use. */
export function otherBracketsIn(source: PromptSource, { variables }: Prompt): Cause[] {
  const { file, header, blocks } = source;
  const [open, close] = BRACKETS[header.style];
  const declared = new Set(variables.map(({ name }) => name));
  return blocks
    .flatMap(({ text }) =>
      findPlaceholders(file.text, text, header.style === 'angle' ? 'mustache' : 'angle'),
    )
    .filter(
      ({ variable, isEscaped, start }) =>
        declared.has(variable.name) && !isEscaped && !source.isInCode(start),
    )
    .slice(0, LIMITS.findingsPerRule)
    .map((each) => notAPlaceholder(source, each, open + each.variable.name + close, false));
}

/** Of two names that occur once each, either may be the wrong one, so both are reported. */
export function nearMissesIn({ sources, implied, declared }: Prompt): Cause[] {
  const [first] = implied.values();
  if (!first) return [];
  if (declared.size > LIMITS.comparedVariables) {
    const reason = msg(
      'Preamble looks for slips among at most {0} variables.',
      LIMITS.comparedVariables,
    );
    return [{ ...limitCause(first.at, reason), severity: 'warning' }];
  }
  const [seen, repeated] = [new Set<string>(), new Set<string>()];
  for (const { variable } of sources.all.flatMap(variableUses)) {
    (seen.has(variable.name) ? repeated : seen).add(variable.name);
  }
  const isEstablished = (name: string): boolean => repeated.has(name) || !implied.has(name);
  const names = [...declared];
  return [...implied]
    .filter(([name]) => !isEstablished(name))
    .flatMap(([name, { at }]): Cause[] => {
      const meant = slipsFor(name, names, isEstablished);
      if (meant.length === 0) return [];
      const reason = msg(
        '`{0}` occurs only once, and counts as a variable of its own.',
        excerpt(name),
      );
      const fixes = meant.map((each) => replacementFix(at, each));
      const advice = askAbout(meant.map((each) => excerpt(each)));
      return [{ code: 'near-miss', at, severity: 'warning', reason, advice, fixes }];
    });
}
