import type { ComponentChildren, JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { post } from './host';
import { spotIn } from './spots';

/** Opening a source moves the focus, and a word that was double-clicked could not be copied. */
const DOUBLE_CLICK_MS = 300;

/** A click or Enter on a passage in it opens the source at that character. */
export function ToSource({ children }: { children: ComponentChildren }): JSX.Element {
  const opening = useRef<ReturnType<typeof setTimeout>>(undefined);
  return (
    <div
      onMouseDown={() => clearTimeout(opening.current)}
      onClick={({ target, detail }) => {
        const { isCollapsed, focusNode } = getSelection() ?? {};
        const passage = focusNode?.parentElement?.closest<HTMLElement>('.passage');
        if (detail > 1 || !isCollapsed || !passage || !(target as Element).closest('.prose'))
          return;
        const spot = spotIn(passage);
        opening.current = setTimeout(() => post({ type: 'openSpot', spot }), DOUBLE_CLICK_MS);
      }}
      onKeyDown={({ key, target }) => {
        const focused = target as HTMLElement;
        if (key === 'Enter' && focused.matches('.passage')) {
          post({ type: 'openSpot', spot: spotIn(focused) });
        }
      }}
    >
      {children}
    </div>
  );
}
