import type { JSX } from 'preact';
import { statusIcon } from '../views/status-icons';

/** One of VS Code's own, by its name in `@vscode/codicons`. */
export function Icon({ name, colour }: { name: string; colour?: string }): JSX.Element {
  const color = colour && `var(--vscode-${colour.replace('.', '-')})`;
  return <span class={`codicon codicon-${name}`} style={{ color }} aria-hidden="true" />;
}

export function StatusIcon(reach: Parameters<typeof statusIcon>[0]): JSX.Element {
  const [name, colour] = statusIcon(reach);
  return <Icon name={name} colour={colour} />;
}
