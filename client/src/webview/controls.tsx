import type { ComponentChildren, JSX } from 'preact';
import type { LinkView, Notice, Place, StatusView } from '../../../server/src/protocol';
import { post } from './host';
import { t } from './i18n';
import { Icon, StatusIcon } from './icons';

interface IconButtonProps {
  icon: string;
  label: string;
  onClick: () => void;
}

export function IconButton({ icon, label, onClick }: IconButtonProps): JSX.Element {
  return (
    <button class="icon-button" title={label} aria-label={label} onClick={onClick}>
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
      <Icon name={isOpen ? 'chevron-down' : 'chevron-right'} />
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
    <span class="badge">
      <StatusIcon status={status} />
      {statusLabel}
    </span>
  );
}

/** A message, with what stands between backticks set as code. */
export function Sentence({ text }: { text: string }): JSX.Element {
  const pieces = text.split(/`([^`]*)`/);
  return <>{pieces.map((piece, index) => (index % 2 ? <code>{piece}</code> : piece))}</>;
}

export function NoticeLine({ severity, message, link }: Notice): JSX.Element {
  const name = { error: t('Error'), warning: t('Warning'), info: t('Note') }[severity];
  return (
    <div class={`notice ${severity}`}>
      <span role="img" aria-label={name}>
        <Icon name={severity} />
      </span>
      <p>
        <Sentence text={message} /> {link && <Link {...link} />}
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

interface SwitchProps {
  label: string;
  isOn: boolean;
  onToggle: (isOn: boolean) => void;
}

export function Switch({ label, isOn, onToggle }: SwitchProps): JSX.Element {
  return (
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        checked={isOn}
        onInput={({ currentTarget }) => onToggle(currentTarget.checked)}
      />
      {label}
    </label>
  );
}

interface SizeProps {
  bytes?: number;
  tokens?: number;
  /** Whether some of the text has no known size. */
  isAtLeast?: boolean;
}

/** One unit, so that a file has one size. The bytes are in the tooltip. */
export function Size({ bytes, tokens, isAtLeast }: SizeProps): JSX.Element {
  return (
    <span class="size" title={bytes === undefined ? undefined : t('{0} bytes', bytes)}>
      {!!tokens && (isAtLeast ? t('{0}+ tokens', tokens) : t('~{0} tokens', tokens))}
    </span>
  );
}
