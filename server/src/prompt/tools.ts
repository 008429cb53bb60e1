// Decides which tools are sent, in one scope and with the caller's values.
import { compareCodeUnits } from '../files/paths';
import { excerpt, msg, t } from '../i18n';
import type { Channel, Part, Refusal } from '../model/assembly';
import type { Cause } from '../model/cause';
import { MappedText } from '../model/mapped-text';
import type { Session } from '../model/session';
import { toolFileOf, UNLISTED_TOOLS, type ToolSchema } from '../syntax/prompt';
import { isAboutTools } from './built-ins';
import { causesOf, unfilled } from './causes';
import { whyDisabled, type Loss, type Switches } from './conditions';
import { clashCause, settle, winnerLabel } from './precedence';
import type { Prompt } from './prompt';
import { isForTools, mapDescriptions, piecesOf, type ToolClaim } from './tool-claims';

export interface Tools {
  readonly channel: Channel;
  /** Those that are sent, in order. */
  readonly schemas: readonly ToolSchema[];
  readonly causes: readonly Cause[];
  readonly refusals: readonly Refusal[];
}

export function toolsOf(prompt: Prompt, { callerTools }: Session, variables: Switches): Tools {
  const { root, declared } = prompt;
  const given = callerTools && toolFileOf(callerTools);
  const causes = callerTools && given ? causesOf(callerTools, given.faults) : [];
  const callers: ToolClaim[] =
    root && callerTools && given
      ? given.tools.map((tool) => ({
          name: tool.name.name,
          at: callerTools.at(tool.name),
          source: root,
          file: callerTools,
          tool,
        }))
      : [];
  const losses = new Map<ToolClaim, Loss>();
  for (const claim of prompt.tools) {
    const conditions = claim.tool?.conditions.filter(
      ({ variable }) => !isAboutTools(variable.name),
    );
    const loss = whyDisabled(claim, conditions ?? [], variables);
    if (loss) losses.set(claim, loss);
  }
  const contests = settle(
    prompt.tools.filter((claim) => !losses.has(claim)),
    variables.chain,
  );
  const lastGiven = new Map(callers.map((claim) => [claim.name, claim]));
  for (const {
    winner,
    clashes: [other],
  } of contests.values()) {
    if (other?.tool && winner.tool) causes.push(clashCause(winner, other));
  }
  const all = [...prompt.tools, ...callers];
  for (const claim of all.filter((each) => !losses.has(each))) {
    const own = contests.get(claim.name)?.winner;
    // What a scope takes away, the caller cannot give back.
    const winner = own && !own.tool ? own : (lastGiven.get(claim.name) ?? own);
    if (winner && winner !== claim)
      losses.set(claim, lossTo(winner, claim, callers.includes(winner)));
  }

  const refusals = new Map<string, Refusal>();
  const filled = (claim: ToolClaim, text: string): string =>
    piecesOf(text, claim.source.header.style, (name) => isForTools(declared, name))
      .map((piece) => {
        if (typeof piece === 'string') return piece;
        const { variable: name, typed } = piece;
        const value = variables.get(name)?.value;
        if (value === undefined && !losses.has(claim)) refusals.set(name, unfilled(name, claim.at));
        return value ?? typed;
      })
      .join('');
  const listed = root?.header.settings.toolOrder.map(({ name }) => name) ?? [];
  const places = new Map(listed.map((name, index) => [name, index]));
  const placeOf = ({ name }: ToolClaim): number =>
    places.get(name) ?? places.get(UNLISTED_TOOLS) ?? listed.length;
  const schemas: ToolSchema[] = [];
  const parts = all
    .sort((a, b) => placeOf(a) - placeOf(b) || compareCodeUnits(a.name, b.name))
    .flatMap((claim): Part[] => {
      const { name, at, file, tool } = claim;
      if (!tool) return [];
      const schema =
        file === callerTools
          ? tool.schema
          : (mapDescriptions(tool.schema, (text) => filled(claim, text)) as ToolSchema);
      if (!losses.has(claim)) schemas.push(schema);
      const text = MappedText.standingFor(JSON.stringify(schema), file.at(tool));
      return [{ kind: 'tool', name, text, source: at, status: 'loaded', ...losses.get(claim) }];
    });
  const channel: Channel = { id: 'tools', parts, open: '[', separator: ',', close: ']' };
  return { channel, schemas, causes, refusals: [...refusals.values()] };
}

function lossTo(winner: ToolClaim, loser: ToolClaim, isCallers: boolean): Loss {
  const { at } = winner;
  if (!winner.tool) {
    const reason = msg('The scope {0} goes without it.', excerpt(winner.scope ?? ''));
    return { status: 'disabled', reason, decidedBy: { at, label: 'withoutTools' } };
  }
  const label = isCallers ? t('the caller') : winnerLabel(winner, loser);
  return {
    status: 'overridden',
    overriddenBy: { at, label },
    reason: msg('Overridden by {0}.', label),
  };
}
