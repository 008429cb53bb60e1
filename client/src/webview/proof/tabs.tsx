import type { JSX, TargetedKeyboardEvent } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Method, ParamsOf } from '../../../../server/src/protocol';
import { Trouble } from '../controls';
import { post, useAnswer } from '../host';
import { t } from '../i18n';
import type { TabProps } from '../state';
import { ProjectName, Reports } from './report';

/** Nothing watches the folders of logs, which every project's runs write to. */
const LOG_POLL_MS = 3000;

/** The server then announces a change, which has the tab ask again. */
function tell<M extends Method>(method: M, params: ParamsOf<M>): void {
  post({ type: 'ask', id: 0, method, params });
}

export function RunTab({ shown: { setup, revision } }: TabProps): JSX.Element {
  const { path } = setup;
  const [polls, setPolls] = useState(0);
  const { result, error } = useAnswer('preamble/lastRun', { path }, `${revision} ${polls}`);
  useEffect(() => {
    if (!result) return undefined;
    const timer = setTimeout(() => setPolls((count) => count + 1), LOG_POLL_MS);
    return () => clearTimeout(timer);
  }, [result]);
  const read = (): void => tell('preamble/readLogs', { path });
  if (error) return <Trouble message={error} />;
  if (result === undefined) return <p class="empty">{t('Comparing…')}</p>;
  if (result === null) {
    return (
      <div class="welcome">
        <h2>{t('Did the last run get your files?')}</h2>
        <p>
          {t(
            "The harness's session log is the evidence. Preamble reads it only when you ask, and never shows the conversation.",
          )}
        </p>
        <button class="primary" onClick={read}>
          {t('Read the logs')}
        </button>
      </div>
    );
  }
  return (
    <div class="proof">
      <div class="proof-head">
        <ProjectName name={result.project} />
        <button class="link" onClick={read}>
          {t('Read the logs again')}
        </button>
      </div>
      <Reports {...result} />
    </div>
  );
}

export function DiffTab({ shown: { setup, revision } }: TabProps): JSX.Element {
  const { path } = setup;
  const { result, error } = useAnswer('preamble/diff', { path }, revision);
  if (error) return <Trouble message={error} />;
  if (!result) return <p class="empty">{t('Comparing…')}</p>;
  const choose = ({ key, currentTarget }: TargetedKeyboardEvent<HTMLInputElement>): void => {
    const ref = currentTarget.value.trim();
    if (key === 'Enter' && ref) tell('preamble/diff', { path, ref });
  };
  return (
    <div class="proof">
      <div class="proof-head">
        <ProjectName name={result.project} />
        <label class="revision">
          {t('Saved files, compared with')}
          <input key={result.ref} type="text" defaultValue={result.ref} onKeyDown={choose} />
        </label>
      </div>
      <Reports {...result} />
    </div>
  );
}
