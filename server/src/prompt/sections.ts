// Decides which sections are sent, and in what order.
import type { Cause } from '../model/cause';
import type { PartStatus } from '../model/parts';
import type { Block, BlockKind } from '../syntax/prompt';
import { excerpt, listOfSome, msg, t } from '../i18n';
import { invalid } from './causes';
import { whyDisabled } from './conditions';
import { clashCause, overriddenBy, settle, winnerLabel, type Definition } from './precedence';
import type { Prompt } from './prompt';
import type { Variables } from './variables';

export interface Section extends Definition {
  readonly block: Block;
  /** Its place in the order of reading. */
  readonly index: number;
  order: number;
  /** Its place among those of the same order. */
  place: number;
  loss?: PartStatus;
}

const MOST_NAMED = 5;

/** All sections or contexts in sending order, the lost ones where they would have stood. */
export function arrange(
  kind: BlockKind,
  prompt: Prompt,
  variables: Variables,
): { sections: Section[]; causes: Cause[] } {
  const sections = sectionsOf(kind, prompt);
  for (const section of sections)
    section.loss = whyDisabled(section, section.block.marker?.conditions ?? [], variables);
  const causes: Cause[] = [];
  const contests = settle(sections.filter(isActive), variables.chain);
  for (const { winner, ranked, clashes } of contests.values()) {
    if (clashes[0]) {
      const advice = msg('Rename one, or tell them apart with `scope`, `when` or `unless`.');
      causes.push(clashCause(winner, clashes[0], advice));
    }
    ranked.reduceRight((overridden, section) => inheritPlace(section, overridden));
    for (const loser of ranked.slice(1))
      loser.loss = overriddenBy(winner, winnerLabel(winner, loser));
  }
  for (const section of sections) {
    const winner = section.loss?.status === 'disabled' && contests.get(section.name)?.winner;
    if (winner) inheritPlace(section, winner);
  }
  causes.push(...applyComplete(sections.filter(isActive)));
  sections.sort((a, b) => a.order - b.order || a.place - b.place || a.index - b.index);
  return { sections, causes };
}

function isActive({ loss }: Section): boolean {
  return !loss;
}

export function sectionsOf(kind: BlockKind, { sources }: Prompt): Section[] {
  return sources.all
    .flatMap((source) => source.blocks.map((block) => ({ source, block })))
    .filter(({ block }) => (block.marker?.kind ?? 'section') === kind)
    .map(({ source, block }, index) => {
      const { marker } = block;
      const { file } = source;
      const at = marker ? file.at(marker) : file.lineAt(block.text.start);
      const name = !marker
        ? source.leadingName
        : (marker.name?.name ?? `${source.label}:${file.positionAt(at.start).line + 1}`);
      const order = marker?.order ?? 0;
      return { name, at, source, scope: marker?.scope?.name, block, index, order, place: index };
    });
}

function inheritPlace(section: Section, from: Section): Section {
  if (section.block.marker?.order === undefined) {
    section.order = from.order;
    section.place = from.place;
  }
  return section;
}

function applyComplete(active: readonly Section[]): Cause[] {
  const [whole, second] = active.filter(({ block }) => block.marker?.complete);
  if (!whole) return [];
  const name = excerpt(whole.name);
  if (second) {
    const reason = msg(
      'Both `{0}` and `{1}` are `complete`, and only one section can be the whole system prompt.',
      name,
      excerpt(second.name),
    );
    return [invalid(second.at, reason, { at: whole.at, label: t('The other one') })];
  }
  const others = active.filter((section) => section !== whole);
  if (others.length === 0) return [];
  const label =
    whole.scope === undefined
      ? t('the complete section {0}', name)
      : t('the complete section {0} in scope {1}', name, excerpt(whole.scope));
  for (const other of others) other.loss = overriddenBy(whole, label);
  const related = others.slice(0, MOST_NAMED).map(({ at, name }) => ({ at, label: excerpt(name) }));
  const names = related.map(({ label }) => `\`${label}\``);
  return [
    {
      code: 'complete',
      at: whole.at,
      severity: 'info',
      reason: msg('`{0}` is `complete`, so it is the whole system prompt.', name),
      advice: msg('Not sent: {0}.', listOfSome(names, others.length)),
      related,
    },
  ];
}
