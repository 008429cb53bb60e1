// Decides which tools are sent, in one scope and with the caller's values.
import { compareCodeUnits } from '../files/paths';
import { excerpt, msg, t } from '../i18n';
import type { Channel, Part, Refusal } from '../model/assembly';
import type { Cause } from '../model/cause';
import { MappedText } from '../model/mapped-text';
import type { PartStatus } from '../model/parts';
import type { Session } from '../model/session';
import { listText } from '../model/values';
import { toolFileOf, UNLISTED_TOOLS, type ToolSchema } from '../syntax/prompt';
import { isAboutTools } from './built-ins';
import { causesOf, unfilled } from './causes';
import { whyDisabled, type Switches } from './conditions';
import { clashCause, overriddenBy, settle, winnerLabel } from './precedence';
import type { Prompt } from './prompt';
import {
  isForTools,
  mapDescriptions,
  piecesOf,
  toolDefinition,
  type ToolDefinition,
} from './tool-definitions';

export interface Tools {
  readonly channel: Channel;
  /** Those that are sent, in order, for the variables that list them. */
  readonly listed: readonly ToolSchema[];
  readonly causes: readonly Cause[];
  readonly refusals: readonly Refusal[];
}

export function toolsOf(prompt: Prompt, { callerTools }: Session, variables: Switches): Tools {
  const { root, declared } = prompt;
  const given = callerTools && toolFileOf(callerTools);
  const causes = given ? causesOf(callerTools, given.faults) : [];
  const callers =
    root && given ? given.tools.map((tool) => toolDefinition(root, callerTools, tool)) : [];
  const losses = new Map<ToolDefinition, PartStatus>();
  for (const definition of prompt.tools) {
    const conditions = definition.tool?.conditions.filter(
      ({ variable }) => !isAboutTools(variable.name),
    );
    const loss = whyDisabled(definition, conditions ?? [], variables);
    if (loss) losses.set(definition, loss);
  }
  const contests = settle(
    prompt.tools.filter((definition) => !losses.has(definition)),
    variables.chain,
  );
  const lastGiven = new Map(callers.map((definition) => [definition.name, definition]));
  for (const { winner, clashes } of contests.values()) {
    const [other] = clashes;
    if (other?.tool && winner.tool) causes.push(clashCause(winner, other));
  }
  const all = [...prompt.tools, ...callers];
  for (const definition of all.filter((each) => !losses.has(each))) {
    const own = contests.get(definition.name)?.winner;
    // What a scope takes away, the caller cannot give back.
    const winner = own && !own.tool ? own : (lastGiven.get(definition.name) ?? own);
    if (winner && winner !== definition)
      losses.set(definition, lossTo(winner, definition, callers.includes(winner)));
  }

  const refusals = new Map<string, Refusal>();
  const filled = (definition: ToolDefinition, text: string): string =>
    piecesOf(text, definition.source.header.style, (name) => isForTools(declared, name))
      .map((piece) => {
        if (typeof piece === 'string') return piece;
        const { variable: name, typed, indent } = piece;
        const { value, items } = variables.get(name) ?? {};
        if (value === undefined && !losses.has(definition))
          refusals.set(name, unfilled(name, definition.at));
        return items ? listText(items, indent) : (value ?? typed);
      })
      .join('');
  const order = root?.header.settings.toolOrder.map(({ name }) => name) ?? [];
  const places = new Map(order.map((name, index) => [name, index]));
  const placeOf = ({ name }: ToolDefinition): number =>
    places.get(name) ?? places.get(UNLISTED_TOOLS) ?? order.length;
  const listed: ToolSchema[] = [];
  const parts = all
    .sort((a, b) => placeOf(a) - placeOf(b) || compareCodeUnits(a.name, b.name))
    .flatMap((definition): Part[] => {
      const { name, at, file, tool } = definition;
      if (!tool) return [];
      const fill = (schema: ToolSchema): ToolSchema =>
        file === callerTools
          ? schema
          : (mapDescriptions(schema, (text) => filled(definition, text)) as ToolSchema);
      if (!losses.has(definition)) listed.push(fill(tool.listed));
      const text = MappedText.standingFor(JSON.stringify(fill(tool.schema)), file.at(tool));
      return [
        { kind: 'tool', name, text, source: at, status: 'loaded', ...losses.get(definition) },
      ];
    });
  const channel: Channel = { id: 'tools', parts, open: '[', separator: ',', close: ']' };
  return { channel, listed, causes, refusals: [...refusals.values()] };
}

function lossTo(winner: ToolDefinition, loser: ToolDefinition, isCallers: boolean): PartStatus {
  const { at } = winner;
  if (!winner.tool) {
    const reason = msg('The scope {0} goes without it.', excerpt(winner.scope ?? ''));
    return { status: 'disabled', reason, decidedBy: { at, label: 'withoutTools' } };
  }
  return overriddenBy(winner, isCallers ? t('the caller') : winnerLabel(winner, loser));
}
