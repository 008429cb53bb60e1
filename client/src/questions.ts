/**
 * For any question that can be asked while the panel has the focus. VS Code gives a webview its
 * focus back a moment after the palette closes, which would dismiss the question unanswered.
 */
export const STAYS_OPEN = { ignoreFocusOut: true } as const;
