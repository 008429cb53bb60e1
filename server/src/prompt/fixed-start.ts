// Where a prompt differs from one request to the next. A provider's cache holds only what comes before.
import type { Location } from '../files/source-file';
import { indexBy } from '../lists';
import { isSent, type Assembly, type ChannelId, type Part } from '../model/assembly';
import type { Condition } from '../syntax/prompt';
import { holdsIn, type Definition } from './precedence';
import type { Prompt } from './prompt';
import { sectionsOf } from './sections';
import { isForTools, placeholdersIn } from './tool-definitions';
import type { Variables } from './variables';

/** A placeholder or a condition whose variable changes. */
export interface Change {
  readonly variable: string;
  readonly at: Location;
  /** Whether it only picks among a few texts, each of which can be cached. */
  readonly isChoice: boolean;
}

/** Fixed text, or a change. */
export type Stretch = string | Change;

/** As the providers read a request. */
const CACHE_ORDER: readonly ChannelId[] = ['tools', 'system', 'context'];

const CHANGING_BUILT_INS = ['date', 'cwd'];

/** The channels' text in that order. A variable is taken to keep its default. */
export function stretchesOf(
  prompt: Prompt,
  variables: Variables,
  { channels }: Assembly,
  ids = CACHE_ORDER,
): Stretch[] {
  const changeAt = (at: Location, name: string, isCondition = false): Change[] => {
    const { value, values, declaration } = variables.get(name) ?? {};
    const changes = value === undefined || (!declaration && CHANGING_BUILT_INS.includes(name));
    return changes ? [{ variable: name, at, isChoice: isCondition || !!values }] : [];
  };
  const markerOf = markersOf(prompt, variables);
  const tools = new Map(prompt.tools.map((tool) => [keyOf(tool.at), tool]));
  const inText = ({ kind, text, source }: Part): Stretch[] => {
    const tool = kind === 'tool' && source && tools.get(keyOf(source));
    if (tool) {
      const changes = placeholdersIn(tool)
        .filter(({ variable }) => isForTools(prompt.declared, variable.name))
        .flatMap((each) => changeAt(tool.file.at(each), each.variable.name));
      return [...changes, text.text];
    }
    let kept = 0;
    const stretches = text.spans.flatMap(({ start, end, source: at, variable }) => {
      const [change] = variable ? changeAt(at, variable.name) : [];
      if (!change) return [];
      const before = text.text.slice(kept, start);
      kept = end;
      return [before, change];
    });
    return [...stretches, text.text.slice(kept)];
  };
  const switchesOf = (part: Part): Change[] => {
    const { at, conditions = [] } = markerOf(part) ?? {};
    return conditions.flatMap(({ variable, start, end }) =>
      at ? changeAt({ ...at, start, end }, variable.name, true) : [],
    );
  };
  const isComplete = (part: Part): boolean => !!markerOf(part)?.isComplete;
  return ids.flatMap((id) => {
    const all = channels.find((each) => each.id === id)?.parts ?? [];
    const whole = all.find((part) => isSent(part) && isComplete(part));
    const parts = all.filter(({ name }) => !whole || name === whole.name);
    // A section that is switched on replaces its namesakes, or if it is complete, all others.
    const namesakes = indexBy(parts, ({ name }) => name);
    return [
      ...all.filter(isComplete).flatMap(switchesOf),
      ...parts.flatMap((part) => {
        const same = namesakes.get(part.name) ?? [];
        const switches = same[0] === part ? same.flatMap(switchesOf) : [];
        return isSent(part) ? [...switches, ...inText(part)] : switches;
      }),
    ];
  });
}

interface Marked {
  readonly at: Location;
  readonly conditions?: readonly Condition[];
  readonly isComplete?: boolean;
}

/** Gives what switches a section, context or tool, if it belongs to the scope. */
export function markersOf(
  prompt: Prompt,
  { chain }: Variables,
): (part: Part) => Marked | undefined {
  const inScope = (each: Definition): boolean => holdsIn(chain, each);
  const sections = [...sectionsOf('section', prompt), ...sectionsOf('context', prompt)];
  const all: Marked[] = [
    ...sections.filter(inScope).map(({ at, block: { marker } }) => ({
      at,
      conditions: marker?.conditions,
      isComplete: !!marker?.complete,
    })),
    ...prompt.tools.filter(inScope).map(({ at, tool }) => ({ at, conditions: tool?.conditions })),
  ];
  const byPlace = new Map(all.map((each) => [keyOf(each.at), each]));
  return ({ source }) => source && byPlace.get(keyOf(source));
}

function keyOf({ path, start }: Location): string {
  return `${start} ${path}`;
}
