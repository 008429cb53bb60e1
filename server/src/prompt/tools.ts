import type { Cause } from '../model/cause';
import { MappedText } from '../model/mapped-text';
import type { Channel, Part } from '../model/assembly';
import { UNLISTED_TOOLS, unknownWord, type ToolSchema } from '../syntax/prompt';
import { LIMITS } from '../files/limits';
import { compareCodeUnits } from '../files/paths';
import { excerpt, t } from '../i18n';
import { causeOf, invalid } from './causes';
import { clashCause, settle, winnerLabel } from './precedence';
import type { PromptSource, Sources } from './sources';

export interface Tools {
  readonly channel: Channel;
  /** Those that are sent, in order. */
  readonly schemas: readonly ToolSchema[];
  readonly causes: readonly Cause[];
}

export function toolsOf({ all, isPartial }: Sources): Tools {
  const claims = all.flatMap((source) =>
    source.tools.map(({ file, tool }) => {
      const text = MappedText.standingFor(JSON.stringify(tool.schema), file.at(tool));
      return { name: tool.name.name, at: file.at(tool.name), source, schema: tool.schema, text };
    }),
  );
  const contests = settle(claims);
  const root = all.at(-1);
  const causes = root ? orderCauses(root, isPartial ? undefined : new Set(contests.keys())) : [];
  const listed = root?.header.settings.toolOrder.map(({ name }) => name) ?? [];
  const places = new Map(listed.map((name, index) => [name, index]));
  const placeOf = (name: string): number =>
    places.get(name) ?? places.get(UNLISTED_TOOLS) ?? listed.length;
  const ordered = [...contests]
    .sort(([a], [b]) => placeOf(a) - placeOf(b) || compareCodeUnits(a, b))
    .map(([, contest]) => contest);
  const parts = ordered.flatMap(({ winner, ranked, clashes: [other] }) => {
    if (other) causes.push(clashCause(winner, other));
    return ranked.toReversed().map((claim): Part => {
      const part = { kind: 'tool', name: claim.name, text: claim.text, source: claim.at } as const;
      if (claim === winner) return { ...part, status: 'loaded' };
      const overriddenBy = { at: winner.at, label: winnerLabel(winner, claim) };
      const reason = t('Overridden by {0}.', overriddenBy.label);
      return { ...part, status: 'overridden', overriddenBy, reason };
    });
  });
  return {
    channel: { id: 'tools', parts, open: '[', separator: ',', close: ']' },
    schemas: ordered.map(({ winner }) => winner.schema),
    causes,
  };
}

/** Without `names`, some tools could not be read, and no name is called unknown. */
function orderCauses(
  { file, header }: PromptSource,
  names: ReadonlySet<string> | undefined,
): Cause[] {
  const causes: Cause[] = [];
  const seen = new Set<string>();
  for (const word of header.settings.toolOrder) {
    const name = excerpt(word.name);
    if (seen.has(word.name)) {
      causes.push(invalid(file.at(word), t('`{0}` stands twice in `toolOrder`.', name)));
    } else if (names && word.name !== UNLISTED_TOOLS && !names.has(word.name)) {
      const message = t('`toolOrder` names `{0}`, but there is no such tool.', name);
      causes.push(causeOf(file, unknownWord(word, [...names, UNLISTED_TOOLS], message)));
    }
    seen.add(word.name);
    if (causes.length >= LIMITS.findingsPerRule) break;
  }
  return causes;
}
