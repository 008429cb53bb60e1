// What a prompt file costs, in each of its scopes.
import { isSent, type ChannelId, type Part } from '../../model/assembly';
import type { Session } from '../../model/session';
import { render } from '../../prompt/assemble';
import { markersOf, stretchesOf, type Change } from '../../prompt/fixed-start';
import { promptOf } from '../../prompt/prompt';
import { Variables } from '../../prompt/variables';
import { countTokens, totalOf, type Size } from '../shared/tokens';

export interface PartCost extends Size, Pick<Part, 'name' | 'kind'> {
  readonly channel: ChannelId;
  readonly path?: string;
}

export interface ScopeCost extends Size {
  /** Empty for none. */
  readonly scope: string;
  /** In sending order. */
  readonly parts: readonly PartCost[];
  /** Those that a condition holds back. */
  readonly later: readonly PartCost[];
  /** What is the same in every request, and what ends it. */
  readonly fixedStart: Size & { readonly until?: Change };
  /** The variables without a value. Each is counted as its placeholder. */
  readonly unfilled: readonly string[];
  /** Why it cannot be rendered. */
  readonly errors: readonly string[];
}

/** With no scope first. */
export function promptCostOf(session: Session): [ScopeCost, ...ScopeCost[]] {
  const inScope = (scope: string): ScopeCost =>
    scopeCostOf({ ...session, options: { ...session.options, scope } });
  return [inScope(''), ...[...promptOf(session).scopes.names].map(inScope)];
}

function scopeCostOf(session: Session): ScopeCost {
  const prompt = promptOf(session);
  const variables = new Variables(prompt, session);
  const assembly = render(session, variables);
  const { channels, refusals = [] } = assembly;
  const costsOf = (takes: (part: Part) => boolean): PartCost[] =>
    channels.flatMap(({ id, parts }) =>
      parts.filter(takes).map(({ name, kind, source, text }) => ({
        name,
        kind,
        channel: id,
        path: source?.path,
        ...sizeOf(text.text),
      })),
    );
  const markerOf = markersOf(prompt, variables);
  const parts = costsOf(isSent);
  const stretches = stretchesOf(prompt, variables, assembly);
  const until = stretches.find((each) => typeof each !== 'string');
  const fixed = stretches.slice(0, until && stretches.indexOf(until));
  return {
    scope: session.options.scope ?? '',
    ...totalOf(parts),
    parts,
    later: costsOf((part) => !!markerOf(part)?.conditions?.some((each) => !variables.holds(each))),
    fixedStart: { ...totalOf(fixed.filter((each) => typeof each === 'string').map(sizeOf)), until },
    unfilled: [...new Set(refusals.flatMap(({ unfilled }) => unfilled ?? []))],
    errors: refusals.flatMap(({ unfilled, message }) => (unfilled ? [] : String(message))),
  };
}

function sizeOf(text: string): Size {
  return { bytes: Buffer.byteLength(text), tokens: countTokens(text) };
}
