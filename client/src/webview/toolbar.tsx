import type { ComponentChildren, JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';

interface ToolbarProps {
  class: string;
  label: string;
  role?: 'toolbar' | 'tablist';
  children: ComponentChildren;
}

/** A row of controls that is one stop for Tab. The arrow keys move within it. */
export function Toolbar({ role = 'toolbar', label, children, ...rest }: ToolbarProps): JSX.Element {
  const row = useRef<HTMLDivElement>(null);
  const controls = (): HTMLElement[] => [
    ...(row.current?.querySelectorAll<HTMLElement>('button, input') ?? []),
  ];
  const keepOneStop = (): void => {
    const all = controls();
    const stop =
      all.find((each) => each === document.activeElement) ??
      all.find((each) => each.ariaSelected === 'true') ??
      all[0];
    for (const each of all) each.tabIndex = each === stop ? 0 : -1;
  };
  useLayoutEffect(keepOneStop);
  const move = ({ key, target }: KeyboardEvent): void => {
    const all = controls();
    const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
    const next = step && all.at((all.indexOf(target as HTMLElement) + step) % all.length);
    if (!next) return;
    next.focus();
    if (role === 'tablist') next.click();
  };
  return (
    <div
      {...rest}
      ref={row}
      role={role}
      aria-label={label}
      onKeyDown={move}
      onFocusIn={keepOneStop}
    >
      {children}
    </div>
  );
}
