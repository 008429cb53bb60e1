import type { JSX } from 'preact';
import { useEffect, useLayoutEffect, useReducer, useRef } from 'preact/hooks';
import { Trouble } from './controls';
import { listen, post, recall, remember } from './host';
import { t } from './i18n';
import { reduce, subjectOf, withTab } from './state';
import { tabs } from './tabs';
import { Toolbar } from './toolbar';
import { useCursor } from './use-cursor';

export function App(): JSX.Element {
  const [state, dispatch] = useReducer(reduce, undefined, () => {
    const { tab = '', isExact, folds = {} } = recall();
    return withTab({ isExact, folds }, tab);
  });
  const { trouble, folds, isExact } = state;
  const shown = trouble ? undefined : state.shown;
  const all = tabs();
  const tab = all.find(({ id }) => id === state.tab) ?? all[0];

  useLayoutEffect(() => {
    const stop = listen(dispatch);
    post({ type: 'ready' });
    return stop;
  }, []);
  useEffect(() => remember({ tab: tab.id, isExact, folds }), [tab.id, isExact, folds]);
  useScroll(shown ? subjectOf(shown) : undefined);
  useCursor(state);

  return (
    <>
      {shown && (
        <header>
          <Toolbar class="tabs" role="tablist" label={t('Views')}>
            {all.map(({ id, title }) => (
              <button
                key={id}
                id={`tab-${id}`}
                role="tab"
                aria-selected={id === tab.id}
                aria-controls="content"
                onClick={() => dispatch({ type: 'pickTab', id })}
              >
                {title}
              </button>
            ))}
          </Toolbar>
        </header>
      )}
      <main>
        <h1 class="unseen-heading">{shown?.header.label ?? t('Prompt Preview')}</h1>
        <div class="trouble" role="status">
          {trouble && <Trouble message={trouble} />}
        </div>
        {shown && (
          // What a tab has asked for and holds is about one project.
          <div
            key={shown.setup.root}
            id="content"
            role="tabpanel"
            aria-labelledby={`tab-${tab.id}`}
          >
            <tab.Content shown={shown} state={state} dispatch={dispatch} />
          </div>
        )}
        {shown === undefined && !trouble && <p class="empty">{t('Assembling the prompt…')}</p>}
        {shown === null && <Welcome />}
      </main>
    </>
  );
}

/** A prompt is scrolled as it was before a reload or a restart. Any other starts at its top. */
function useScroll(subject: string | undefined): void {
  const last = useRef<string | undefined>(undefined);
  useLayoutEffect(() => {
    if (subject === undefined) return;
    if (subject !== (last.current ?? subject)) remember({ scroll: 0 });
    last.current = subject;
    scrollTo({ top: recall().scroll ?? 0 });
    const save = (): void => remember({ scroll: scrollY });
    addEventListener('scrollend', save);
    return () => removeEventListener('scrollend', save);
  }, [subject]);
}

function Welcome(): JSX.Element {
  return (
    <div class="welcome">
      <h2>{t('See what the model receives')}</h2>
      <p>
        {t('Open an AGENTS.md, a SKILL.md or a *.system.md file. The preview follows as you type.')}
      </p>
      <button class="primary" onClick={() => post({ type: 'openFile' })}>
        {t('Open a file…')}
      </button>
    </div>
  );
}
