import type { ComponentChildren, JSX } from 'preact';
import type { LinkView, Notice, Place, StatusView } from '../../../server/src/protocol';
import { post } from './host';
import { t } from './i18n';
import { Icon, type IconName } from './icons';

interface IconButtonProps {
  icon: IconName;
  label: string;
  onClick: () => void;
  isPressed?: boolean;
}

export function IconButton({ icon, label, onClick, isPressed }: IconButtonProps): JSX.Element {
  return (
    <button
      class="icon-button"
      title={label}
      aria-label={label}
      aria-pressed={isPressed}
      onClick={onClick}
    >
      <Icon name={icon} />
    </button>
  );
}

interface FoldButtonProps {
  isOpen: boolean;
  onClick: () => void;
  /** Needed where there are no children to name it. */
  label?: string;
  children?: ComponentChildren;
}

export function FoldButton({ isOpen, onClick, label, children }: FoldButtonProps): JSX.Element {
  return (
    <button class="fold" aria-expanded={isOpen} aria-label={label} onClick={onClick}>
      <Icon name={isOpen ? 'down' : 'right'} />
      {children}
    </button>
  );
}

/** A button, since the page holds no address that a user's text could imitate. */
export function Link({ label, place }: LinkView): JSX.Element {
  return (
    <button class="link" onClick={() => post({ type: 'open', place })}>
      <Sentence text={label} />
    </button>
  );
}

export function topOf(path: string): Place {
  const top = { line: 0, character: 0 };
  return { path, start: top, end: top };
}

export function Badge({ status, statusLabel }: StatusView): JSX.Element {
  return (
    <span class="badge" title={statusLabel}>
      <Icon name={status} />
      <span>{statusLabel}</span>
    </span>
  );
}

/** A message, with what stands between backticks set as code. */
export function Sentence({ text }: { text: string }): JSX.Element {
  const pieces = text.split(/`([^`]*)`/);
  return <>{pieces.map((piece, index) => (index % 2 ? <code>{piece}</code> : piece))}</>;
}

export function NoticeLine({ severity, message, link, canShow }: Notice): JSX.Element {
  const name = { error: t('Error'), warning: t('Warning'), info: t('Note') }[severity];
  return (
    <div class={`notice ${severity}`}>
      <span role="img" aria-label={name}>
        <Icon name={severity} />
      </span>
      <p>
        <Sentence text={message} /> {link && <Link {...link} />}
        {canShow && (
          <button class="link" onClick={() => post({ type: 'showFile' })}>
            {t('Show a prompt that has it')}
          </button>
        )}
      </p>
    </div>
  );
}

/** Stands in place of what the server could not give. */
export function Trouble({ message }: { message: string }): JSX.Element {
  return (
    <div class="welcome">
      <Icon name="warning" />
      <p>{message}</p>
      <button class="primary" onClick={() => post({ type: 'restart' })}>
        {t('Restart')}
      </button>
      <button class="link" onClick={() => post({ type: 'showOutput' })}>
        {t('Show Output')}
      </button>
    </div>
  );
}

interface SizeProps {
  bytes?: number;
  tokens?: number;
  isRough?: boolean;
}

export function Size({ bytes, tokens, isRough }: SizeProps): JSX.Element {
  if (bytes === undefined) return <span class="size">{t('size unknown')}</span>;
  return (
    <span class="size">
      <span>{isRough ? t('~{0} B', bytes) : t('{0} B', bytes)}</span>
      <span class="tokens">{tokens !== undefined && t('~{0} tokens', tokens)}</span>
    </span>
  );
}
