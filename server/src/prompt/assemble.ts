import { excerpt, joined, msg } from '../i18n';
import {
  isSent,
  type Assembly,
  type Channel,
  type Input,
  type Part,
  type Refusal,
} from '../model/assembly';
import { askAbout } from '../model/candidates';
import type { PartStatus } from '../model/parts';
import { scalarText } from '../model/scalar-text';
import type { Session } from '../model/session';
import { allNearest } from '../syntax/nearest';
import { budgetOf } from './budget';
import { refusalsOf } from './causes';
import { Filler } from './fill';
import { promptOf, type Prompt } from './prompt';
import { arrange, type Section } from './sections';
import { placeholdersIn } from './tool-definitions';
import { usesOf, variableCauses } from './variable-causes';
import { Variables } from './variables';

const BLANK_LINE = '\n\n';

/** What is sent, and all that is worth saying of the files. */
export function assemble(session: Session): Assembly {
  const prompt = promptOf(session);
  const { root } = prompt;
  const variables = new Variables(prompt, session);
  const rendered = render(session, variables);
  const system = rendered.channels.find(({ id }) => id === 'system');
  const { budget, overrun } = (root && budgetOf(root, system, session.options.scope)) ?? {};
  return {
    ...rendered,
    causes: [
      ...(rendered.causes ?? []),
      ...variableCauses(prompt, variables),
      ...[overrun, prompt.scopes.overflow].filter((cause) => cause !== undefined),
    ],
    budgets: budget && [budget],
    inputs: inputsOf(prompt, variables),
    configFiles: prompt.sources.paths,
  };
}

/** What is sent, and only the faults that decide it. */
export function render(
  session: Session,
  variables = new Variables(promptOf(session), session),
): Assembly {
  const prompt = promptOf(session);
  const { scope } = session.options;
  const { tools } = variables;
  // Only text that is sent can stop the prompt, so the rest is filled in apart.
  const [sent, lost] = [new Filler(variables), new Filler(variables)];
  const partOf = (section: Section, loss = section.loss): Part =>
    sectionPart(section, loss ? lost : sent, loss);

  const sections = arrange('section', prompt, variables);
  const contexts = arrange('context', prompt, variables);
  const system: Channel = {
    id: 'system',
    role: 'system',
    parts: sections.sections.map((section) => partOf(section)),
    separator: BLANK_LINE,
  };
  const off = contextsOff(prompt);
  const contextParts = contexts.sections.map((section) => partOf(section, section.loss ?? off));
  const context: Channel = {
    id: 'context',
    role: 'user',
    parts: [...(contextParts.some(isSent) ? contextHeader(prompt) : []), ...contextParts],
    separator: BLANK_LINE,
  };

  const faults = [
    ...prompt.causes,
    ...tools.causes,
    ...variables.causes,
    ...sections.causes,
    ...contexts.causes,
    ...(sent.overflow ? [sent.overflow] : []),
  ];
  return {
    channels: [system, context, tools.channel].filter(({ parts }) => parts.length > 0),
    causes: faults,
    refusals: [
      ...refusalsOf(faults),
      ...unknownScope(prompt, scope),
      ...variables.refusals,
      ...sent.refusals(),
      ...tools.refusals,
    ],
  };
}

function sectionPart(section: Section, filler: Filler, loss: PartStatus | undefined): Part {
  const { name, order, at, source, block } = section;
  const text = filler.fill(source, block);
  const part = { kind: 'section', name, order, text, source: at } as const;
  if (loss) return { ...part, ...loss };
  if (text.text.trim() === '') return { ...part, status: 'disabled', reason: msg('It is empty.') };
  return { ...part, status: 'loaded', decidedBy: source.includedAt };
}

function contextsOff({ root }: Prompt): PartStatus | undefined {
  const setting = root?.header.settings.contextsOff;
  if (!setting) return undefined;
  return {
    status: 'disabled',
    reason: msg('`includeRuntimeContext` is `false`.'),
    decidedBy: { at: root.file.at(setting), label: 'includeRuntimeContext' },
  };
}

function contextHeader({ root }: Prompt): Part[] {
  const header = root?.header.settings.contextHeader;
  if (!root || !header?.typed.trim()) return [];
  const text = scalarText(root.file, header).trim();
  const source = root.file.at(header);
  return [{ kind: 'framing', name: 'contextHeader', status: 'loaded', text, source }];
}

function unknownScope({ scopes: { names } }: Prompt, scope: string | undefined): Refusal[] {
  if (!scope || names.has(scope)) return [];
  const advice =
    askAbout(allNearest(scope, names)) ??
    (names.size > 0
      ? msg('Its scopes are: {0}.', excerpt([...names].join(', '), 200))
      : msg('It declares none.'));
  return [{ message: joined(msg('The prompt has no scope `{0}`.', excerpt(scope)), advice) }];
}

/** The declared variables and those that a condition tests, then the built-in ones in use. */
function inputsOf(prompt: Prompt, variables: Variables): Input[] {
  const { declared, tools } = prompt;
  const uses = usesOf(prompt);
  const tests = uses.filter((use) => 'keyword' in use);
  const switches = new Set(tests.map(({ variable }) => variable.name));
  for (const use of uses) {
    const { name } = use.variable;
    const isBoolean = /^(?:true|false|0|1|)$/i.test(variables.get(name)?.value ?? '');
    // Only a variable whose text does not matter can be shown as on or off.
    if (!isBoolean || !('keyword' in use) || use.anyOf.length > 0) switches.delete(name);
  }
  for (const { variable } of tools.flatMap(placeholdersIn)) switches.delete(variable.name);
  const names = new Set([
    ...declared,
    ...tests.map(({ variable }) => variable.name),
    ...uses
      .map(({ variable }) => variable.name)
      .filter((name) => variables.isKnown(name) && !/^(?:scope$|tools\.)/.test(name)),
  ]);
  return [...names].map((name) => ({
    ...variables.get(name),
    name,
    isSwitch: switches.has(name),
    isOn: variables.isOn(name),
  }));
}
