import type { JSX, RefObject } from 'preact';
import { useEffect, useLayoutEffect, useState } from 'preact/hooks';
import { IconButton } from './controls';
import { post, useAnswer } from './host';
import { t } from './i18n';
import { highlight, rangesOf } from './spots';
import type { Dispatch, Shown } from './state';

interface FindProps {
  shown: Shown;
  /** Whether only what is sent is on the page. */
  isExact: boolean;
  field: RefObject<HTMLInputElement | null>;
  dispatch: Dispatch;
  onClose: () => void;
}

export function Find({ shown, isExact, field, dispatch, onClose }: FindProps): JSX.Element {
  const [query, setQuery] = useState('');
  const [step, setStep] = useState(0);
  const { result: found } = useAnswer('preamble/find', { query, isExact }, shown.revision, 0);
  const matches = found?.matches ?? [];
  const index = ((step % matches.length) + matches.length) % matches.length;
  const current = matches[index];
  const openSource = (): void => current && post({ type: 'openSpot', spot: current.start });

  useEffect(() => {
    if (current && found?.query === query) dispatch({ type: 'goTo', spot: current.start });
  }, [found?.query, step]);
  useEffect(() => {
    highlight('match', rangesOf(matches));
    highlight('current-match', rangesOf(current ? [current] : []));
    return () => ['match', 'current-match'].forEach((name) => highlight(name, []));
  });
  useLayoutEffect(() => field.current?.focus(), []);

  const total = found?.hasMore ? `${matches.length}+` : matches.length;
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
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.isComposing) return;
          // The editor would act on the key too.
          event.stopPropagation();
          if (event.ctrlKey || event.metaKey) openSource();
          else setStep(step + (event.shiftKey ? -1 : 1));
        }}
      />
      <span class="muted" role="status">
        {current ? t('{0} of {1}', index + 1, total) : found?.query && t('No results')}
      </span>
      <IconButton icon="arrow-up" label={t('Previous match')} onClick={() => setStep(step - 1)} />
      <IconButton icon="arrow-down" label={t('Next match')} onClick={() => setStep(step + 1)} />
      <IconButton
        icon="go-to-file"
        label={t('Open the source of this match (Ctrl+Enter)')}
        onClick={openSource}
      />
      <IconButton icon="close" label={t('Close')} onClick={onClose} />
    </div>
  );
}
