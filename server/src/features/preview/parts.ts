import { isCallable, type Project } from '../../engine';
import { sentences, t, type Message } from '../../i18n';
import { distinctBy } from '../../lists';
import { bytesOf, isEntry, isSent, reasonOf, type Channel, type Part } from '../../model/assembly';
import type { ChannelView, LinkView, PartView } from '../../protocol';
import { pathOf } from '../cost';
import { channelTitle, statusView } from './labels';
import { shownName } from './part-names';
import { passagesOf, passageView } from './passages';
import { linkTo, placeOf } from './places';

/** Keys hold no offsets, so a part keeps its key while the text above it is edited. */
export function partsByKey({ id, parts }: Channel): Map<string, Part> {
  const keyed = new Map<string, Part>();
  const seen = new Map<string, number>();
  for (const part of parts) {
    // A skill's name changes as it is typed. Its file does not.
    const name = isEntry(part) || part.kind === 'body' ? '' : part.name;
    const stem = `${id}:${part.source?.path ?? ''}:${name}`;
    const count = seen.get(stem) ?? 0;
    seen.set(stem, count + 1);
    keyed.set(`${stem}:${count}`, part);
  }
  return keyed;
}

export function isVendors(part: Part): boolean {
  return !!part.vendor || pathOf(part) === undefined;
}

export function partView(project: Project, key: string, part: Part, withBody: boolean): PartView {
  const { kind, order, source, vendor, causes = [] } = part;
  const distinct = (all: (Message | undefined)[]): string =>
    sentences(...distinctBy(all, (each) => each?.key));
  const advice = distinct(causes.map((cause) => cause.advice));
  const own = reasonOf(part);
  const reason = own?.toString() ?? (distinct(causes.map((cause) => cause.reason)) || undefined);
  // The link to the winner says as much.
  const isLinked = part.overriddenBy && own?.id === 'Overridden by {0}.';
  return {
    key,
    kind,
    name: shownName(part),
    order,
    ...statusView(part.status),
    isSent: isSent(part),
    isLater: part.status === 'on-demand' || (!isSent(part) && isCallable(part)) || undefined,
    isVendors: isVendors(part) || undefined,
    reason: isLinked ? undefined : reason,
    advice: advice || undefined,
    bytes: vendor && vendor.bytes === undefined ? undefined : bytesOf(part),
    source: source && linkTo(project, source),
    links: linksOf(project, part),
    passages: passagesOf(part, withBody).map((passage) => passageView(project, passage)),
    hasBody: isCallable(part),
  };
}

export function linksOf(project: Project, part: Part): LinkView[] {
  const { overriddenBy, decidedBy, status, source } = part;
  if (overriddenBy) {
    const { label, at } = overriddenBy;
    const title = status === 'duplicate' ? t('Same as {0}', label) : t('Overridden by {0}', label);
    return [{ label: title, place: placeOf(project, at) }];
  }
  const [fault] = part.causes ?? [];
  const isAtSource = fault?.at.path === source?.path && fault?.at.start === 0;
  // A cut has a link of its own.
  const cause = fault &&
    !isAtSource &&
    !(part.cut && !isEntry(part)) && { label: t('Go to the cause'), at: fault.at };
  const other = fault?.related?.[0] ?? (status === 'loaded' ? undefined : decidedBy);
  return [cause, other && { label: t('See {0}', other.label), at: other.at }].flatMap((link) =>
    link ? [{ label: link.label, place: placeOf(project, link.at) }] : [],
  );
}

export function channelView({ id, separator, open = '', close = '' }: Channel): ChannelView {
  return { id, title: channelTitle(id), open, separator, close };
}
