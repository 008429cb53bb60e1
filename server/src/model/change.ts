/** What lies at a path. A file that is moved or copied takes the mode of the one at `from`. */
export type Occupant =
  | { readonly kind: 'file'; readonly bytes: Buffer; readonly from?: string }
  | { readonly kind: 'link'; readonly target: string }
  | { readonly kind: 'folder' };

/** One step of several that are made in order. A folder is removed once it is empty. */
export interface Change {
  readonly path: string;
  /** Where both are given, both are files. */
  readonly before?: Occupant;
  readonly after?: Occupant;
}

/** Each new file that is really a move, with the removal that belongs to it. */
export function movesAmong(changes: readonly Change[]): Map<Change, Change> {
  const removals = new Map(changes.flatMap((each) => (each.after ? [] : [[each.path, each]])));
  const moves = new Map<Change, Change>();
  for (const change of changes) {
    const { before, after } = change;
    const removal = !before && after?.kind === 'file' && removals.get(after.from ?? '');
    if (!removal) continue;
    moves.set(change, removal);
    removals.delete(removal.path);
  }
  return moves;
}
