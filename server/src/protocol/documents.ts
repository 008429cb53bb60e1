/**
 * A notification from an editor that knows whether a tab has unsaved edits. The standard protocol
 * does not say, and the server cannot tell from the text alone once the file is deleted.
 */
export const DIRTY = 'preamble/dirty';

export interface DirtyParams {
  readonly uri: string;
  readonly isDirty: boolean;
}

/** A notification with the editor's values of the settings that harnesses follow, by name. */
export const EDITOR_SETTINGS = 'preamble/editorSettings';
