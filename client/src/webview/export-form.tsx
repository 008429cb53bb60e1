import type { JSX } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ExportFields } from '../../../server/src/protocol';
import { exportFormats, languageOf } from '../panel/formats';
import { IconButton, NoticeLine } from './controls';
import { post, useAnswer } from './host';
import { t } from './i18n';
import type { Shown } from './state';

/** The fields that make a request complete, and what is still wrong with it. */
export function ExportForm({ shown, onClose }: { shown: Shown; onClose: () => void }): JSX.Element {
  const { setup, revision, exportFields } = shown;
  // The host's echo comes late, and must not undo what was typed since.
  const [fields, setFields] = useState(exportFields);
  const { result } = useAnswer('preamble/export', { ...fields, setup }, revision);
  const first = useRef<HTMLSelectElement>(null);
  useLayoutEffect(() => first.current?.focus(), []);
  const give = (change: Partial<ExportFields>): void => {
    setFields({ ...fields, ...change });
    post({ type: 'exportFields', fields: { ...fields, ...change } });
  };
  const notes = result?.refusal ? [] : (result?.notes ?? []);

  return (
    <div
      class="export"
      role="group"
      aria-label={t('Export')}
      onKeyDown={({ key }) => key === 'Escape' && onClose()}
    >
      <div class="export-row">
        <select
          ref={first}
          aria-label={t('Format')}
          value={fields.format}
          onInput={(event) => give({ format: event.currentTarget.value as ExportFields['format'] })}
        >
          {exportFormats(setup).map(({ format, label }) => (
            <option value={format}>{label}</option>
          ))}
        </select>
        <button
          class="primary"
          disabled={!!result?.refusal}
          onClick={() => {
            post({ type: 'export', fields });
            onClose();
          }}
        >
          {t('Export')}
        </button>
        <IconButton icon="close" label={t('Close')} onClick={onClose} />
      </div>
      {languageOf(fields.format) === 'json' && <RequestFields fields={fields} give={give} />}
      <div class="notices" role="status">
        {result?.refusal && <NoticeLine severity="error" message={result.refusal} />}
        {notes.map((note) => (
          <NoticeLine key={note} severity="info" message={note} />
        ))}
      </div>
    </div>
  );
}

interface RequestFieldsProps {
  fields: ExportFields;
  give: (change: Partial<ExportFields>) => void;
}

function RequestFields({ fields, give }: RequestFieldsProps): JSX.Element {
  return (
    <div class="request-fields">
      <label>
        <span>{t('Model')}</span>
        <input
          type="text"
          value={fields.model ?? ''}
          onInput={(event) => give({ model: event.currentTarget.value })}
        />
      </label>
      <label>
        <span>{t('Max tokens')}</span>
        <input
          type="text"
          inputMode="numeric"
          placeholder={fields.format === 'anthropic' ? '4096' : undefined}
          value={fields.maxTokens ?? ''}
          onInput={({ currentTarget }) => {
            const digits = currentTarget.value.replace(/\D/g, '').slice(0, 9);
            give({ maxTokens: Number(digits) || undefined });
          }}
        />
      </label>
      <label>
        <span>{t('Message')}</span>
        <textarea
          rows={2}
          value={fields.message ?? ''}
          onInput={(event) => give({ message: event.currentTarget.value })}
        />
      </label>
    </div>
  );
}
