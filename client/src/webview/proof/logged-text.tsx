import { createContext, type ComponentChildren, type JSX } from 'preact';
import { useContext } from 'preact/hooks';
import type { LoggedTexts } from '../../../../server/src/protocol';
import { useAnswer } from '../host';
import type { Shown } from '../state';

const Logged = createContext<LoggedTexts | null | undefined>(undefined);

/** Gives the placeholders inside it the vendor's text, once a log has been read. */
export function WithLoggedTexts(props: { shown: Shown; children: ComponentChildren }): JSX.Element {
  const { setup, revision } = props.shown;
  const { result } = useAnswer('preamble/loggedTexts', { setup }, revision);
  return <Logged.Provider value={result}>{props.children}</Logged.Provider>;
}

export function LoggedText({ partKey }: { partKey: string }): JSX.Element | null {
  const logged = useContext(Logged);
  const text = logged?.texts[partKey];
  if (!logged || text === undefined) return null;
  return (
    <details class="logged">
      <summary>{logged.label}</summary>
      <div class="logged-text">{text}</div>
    </details>
  );
}
