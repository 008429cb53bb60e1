import type { JSX, RefObject } from 'preact';
import { useEffect, useLayoutEffect, useMemo, useState } from 'preact/hooks';
import type { PartView, Spot } from '../../../server/src/protocol';
import { IconButton } from './controls';
import { t } from './i18n';
import { elementOf, highlight, NAME_PASSAGE, rangeAt, rangesIn } from './spots';
import { partsOf, type Dispatch, type Shown } from './state';

const MOST_MATCHES = 1000;

interface FindProps {
  shown: Shown;
  /** Whether only what is sent is on the page. */
  isExact: boolean;
  field: RefObject<HTMLInputElement | null>;
  dispatch: Dispatch;
  onClose: () => void;
}

/** Searches the preview and not the page, so it also finds what is folded away. */
export function Find({ shown, isExact, field, dispatch, onClose }: FindProps): JSX.Element {
  const [query, setQuery] = useState('');
  const [step, setStep] = useState(0);
  const matches = useMemo(() => search(partsOf(shown), query, isExact), [shown, query, isExact]);
  const index = ((step % matches.length) + matches.length) % matches.length;
  const current = matches[index];

  useEffect(() => {
    if (current) dispatch({ type: 'goTo', spot: current });
  }, [query, step]);
  useEffect(() => {
    highlight('match', rangesOf(matches, query.length));
    highlight('current-match', [current && rangeAt(current, query.length)]);
    return () => ['match', 'current-match'].forEach((name) => highlight(name, []));
  });
  useLayoutEffect(() => field.current?.focus(), []);

  const total = matches.length < MOST_MATCHES ? matches.length : `${MOST_MATCHES}+`;
  return (
    <div class="find" role="search" onKeyDown={({ key }) => key === 'Escape' && onClose()}>
      <input
        ref={field}
        type="text"
        aria-label={t('Find')}
        placeholder={t('Find')}
        onInput={({ currentTarget }) => {
          setQuery(currentTarget.value);
          setStep(0);
        }}
        onKeyDown={({ key, shiftKey, isComposing }) => {
          if (key === 'Enter' && !isComposing) setStep(step + (shiftKey ? -1 : 1));
        }}
      />
      <span class="muted" role="status">
        {current ? t('{0} of {1}', index + 1, total) : query && t('No results')}
      </span>
      <IconButton icon="up" label={t('Previous match')} onClick={() => setStep(step - 1)} />
      <IconButton icon="down" label={t('Next match')} onClick={() => setStep(step + 1)} />
      <IconButton icon="close" label={t('Close')} onClick={onClose} />
    </div>
  );
}

function search(parts: readonly PartView[], query: string, isExact: boolean): Spot[] {
  if (!query) return [];
  const pattern = new RegExp(query.replace(/[\\^$.*+?()[\]{}|]/g, '\\$&'), 'gi');
  const matches: Spot[] = [];
  for (const { key, name, kind, passages, isSent } of parts) {
    const texts = new Map(isExact ? [] : [[NAME_PASSAGE, name]]);
    passages.forEach(({ role, text }, index) => {
      const isOnPage = isExact ? isSent && role !== 'cut' && role !== 'body' : kind !== 'vendor';
      if (isOnPage) texts.set(index, text);
    });
    for (const [passage, text] of texts) {
      for (const { index: offset } of text.matchAll(pattern)) {
        if (matches.push({ key, passage, offset }) === MOST_MATCHES) return matches;
      }
    }
  }
  return matches;
}

function rangesOf(matches: readonly Spot[], length: number): Range[] {
  const byPassage = new Map<string, Spot[]>();
  for (const match of matches) {
    const id = `${match.passage} ${match.key}`;
    if (!byPassage.get(id)?.push(match)) byPassage.set(id, [match]);
  }
  return [...byPassage.values()].flatMap((spots) => {
    const element = spots[0] && elementOf(spots[0]);
    const offsets = spots.map(({ offset }) => offset);
    return element ? rangesIn(element, offsets, length) : [];
  });
}
