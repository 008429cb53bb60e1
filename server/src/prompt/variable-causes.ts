// Faults in the use of variables. All text counts here, sent or not.
import { LIMITS } from '../files/limits';
import type { Range } from '../files/source-file';
import { excerpt, joined, msg, type Message } from '../i18n';
import { askAbout } from '../model/candidates';
import type { Cause } from '../model/cause';
import { allNearest } from '../syntax/nearest';
import { faultAt, variableUses } from '../syntax/prompt';
import { BUILT_INS } from './built-ins';
import { causesOf, replacementFix } from './causes';
import type { Prompt } from './prompt';
import { malformedIn, nearMissesIn, otherBracketsIn } from './slip-causes';
import type { PromptSource } from './sources';
import { isForTools, placeholdersIn, type ToolDefinition } from './tool-definitions';
import { declareFixes, removeFix } from './variable-fixes';
import { notAllowed, type Variables } from './variables';

export function variableCauses(prompt: Prompt, variables: Variables): Cause[] {
  if (prompt.sources.hasBrokenHeader) return [];
  const allowed = allowedValuesOf(prompt);
  return [
    ...prompt.sources.all.flatMap((source) => [
      ...undeclaredIn(source, variables),
      ...impossibleConditions(source, allowed),
      ...malformedIn(source, variables),
      ...otherBracketsIn(source, prompt),
    ]),
    ...prompt.tools
      .flatMap((definition) => undeclaredInTool(definition, prompt, variables))
      .slice(0, LIMITS.findingsPerRule),
    ...nearMissesIn(prompt),
    ...(prompt.sources.isPartial ? [] : unusedIn(prompt)),
  ];
}

export function describeUndeclared(
  name: string,
  variables: Variables,
): { message: Message; meant: string[] } {
  const meant = allNearest(name, variables.knownNames());
  const advice =
    askAbout(meant.map((each) => excerpt(each))) ?? msg('Declare it under `variables`.');
  return {
    message: joined(msg('The variable `{0}` is not declared.', excerpt(name)), advice),
    meant,
  };
}

function undeclaredIn(source: PromptSource, variables: Variables): Cause[] {
  const { file } = source;
  return variableUses(source)
    .filter((use) => !variables.isKnown(use.variable.name) && !source.isText(use))
    .slice(0, LIMITS.findingsPerRule)
    .map((use): Cause => {
      const { message: reason, meant } = describeUndeclared(use.variable.name, variables);
      const fixes = [
        ...meant.map((each) => replacementFix(file.at(use.variable), each)),
        ...declareFixes(source, use.variable.name),
      ];
      return { code: 'undefined-variable', at: file.at(use), severity: 'error', reason, fixes };
    });
}

/** A placeholder in a description stays as text, so it is only a warning. */
function undeclaredInTool(
  definition: ToolDefinition,
  { declared }: Prompt,
  variables: Variables,
): Cause[] {
  const { file, tool } = definition;
  if (!tool) return [];
  const causeAt = (range: Range, name: string): Cause[] => {
    if (isForTools(declared, name)) return [];
    const reason = variables.isKnown(name)
      ? msg('A tool cannot use `{0}`.', excerpt(name))
      : describeUndeclared(name, variables).message;
    return [{ code: 'undefined-variable', at: file.at(range), severity: 'error', reason }];
  };
  return [
    ...tool.conditions.flatMap((condition) => causeAt(condition, condition.variable.name)),
    ...placeholdersIn(definition).flatMap((placeholder) => {
      const advice = msg('It is sent as it is.');
      return causeAt(placeholder, placeholder.variable.name).map((cause): Cause => ({
        ...cause,
        code: 'tool',
        severity: 'warning',
        advice,
      }));
    }),
  ];
}

/** The placeholders of its text, and the conditions of its sections and tools. */
export function usesOf({ sources, tools }: Prompt): ReturnType<typeof variableUses> {
  return [
    ...sources.all.flatMap(variableUses),
    ...tools.flatMap(({ tool }) => tool?.conditions ?? []),
  ];
}

export function usedNamesOf(prompt: Prompt): Set<string> {
  return new Set([
    ...usesOf(prompt).map(({ variable }) => variable.name),
    ...prompt.tools.flatMap(placeholdersIn).map(({ variable }) => variable.name),
  ]);
}

/** A sentence for each of the caller's names that nothing in the prompt takes. */
export function unknownNames(prompt: Prompt, names: Iterable<string>): Message[] {
  const known = new Set([...prompt.declared, ...usedNamesOf(prompt), ...BUILT_INS.keys()]);
  return [...names]
    .filter((name) => !known.has(name))
    .map((name) =>
      joined(
        msg('The prompt has no variable `{0}`.', excerpt(name)),
        askAbout(allNearest(name, known)),
      ),
    );
}

/** For each variable that has `values` in every scope, all that any scope allows. */
function allowedValuesOf({ variables }: Prompt): Map<string, string[]> {
  const limited = variables.filter(({ scope, declaration }) => !scope && declaration.values);
  const allowed = new Map<string, string[]>(limited.map(({ name }) => [name, []]));
  for (const { name, declaration } of variables)
    allowed.get(name)?.push(...(declaration.values ?? []));
  return allowed;
}

/** A comparison with a text that the variable can never have. */
function impossibleConditions(
  source: PromptSource,
  allowed: ReadonlyMap<string, string[]>,
): Cause[] {
  const conditions = source.blocks.flatMap(({ marker }) => marker?.conditions ?? []);
  const faults = conditions.flatMap(({ variable: { name }, anyOf }) => {
    const values = allowed.get(name);
    if (!values) return [];
    return anyOf
      .filter((text) => !values.includes(text.name))
      .map((text) => faultAt(text, notAllowed(name, text.name, values), 'warning'));
  });
  return causesOf(source.file, faults);
}

function unusedIn(prompt: Prompt): Cause[] {
  const { variables } = prompt;
  const used = usedNamesOf(prompt);
  return variables
    .filter(({ name }) => !used.has(name))
    .slice(0, LIMITS.findingsPerRule)
    .map(({ name, at, source, declaration }) => ({
      code: 'unused-variable',
      at,
      severity: 'info',
      reason: msg('The variable `{0}` is declared and never used.', excerpt(name)),
      fixes: [removeFix(source, declaration)],
    }));
}
