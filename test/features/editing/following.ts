import {
  editsFollowing,
  editsRenaming,
  renamableAt,
  type Renamable,
} from '../../../server/src/features/editing';
import type { Edits } from '../../../server/src/features/editing/follow';
import { planMove, type Move } from '../../../server/src/features/editing/move';
import { groupBy } from '../../../server/src/lists';
import { applyEdits } from '../../../server/src/model/edits';
import { at, memoryWorkspace, type Setup } from '../../support/workspace';

/** A project in which things are renamed and moved as an editor would, with the ticked edits alone. */
export function following(entries: Record<string, string>, setup?: Setup) {
  const memory = memoryWorkspace(entries, setup);
  const { project, files, disk, textAt } = memory;
  /** Gives each unticked edit as the text that it would replace. */
  function apply(changes: Edits[], move?: Move) {
    const unticked = changes.flatMap(({ uncertain = [] }) => uncertain).map(textAt);
    for (const same of groupBy(
      changes.flatMap(({ edits }) => edits),
      ({ path }) => path,
    )) {
      const { path, text } = files.tryRead(same[0].path)!;
      disk.write(path, applyEdits(text, same));
      files.changed(path);
    }
    if (move) {
      disk.rename(move.from, move.to);
      files.changed([move.from, move.to]);
    }
    return unticked;
  }
  return {
    ...memory,
    read: (path: string) => files.tryRead(at(path))!.text,
    /** As in the Explorer. */
    move(from: string, to: string) {
      const move = { from: at(from), to: at(to) };
      return apply([editsFollowing(project, [move]), editsRenaming(project, move)], move);
    },
    /** With F2 on the file's `name`. */
    rename(path: string, name: string) {
      const file = files.tryRead(at(path))!;
      const offset = file.text.indexOf('name: ') + 'name: '.length;
      const change = (renamableAt({ project, file }, offset) as Renamable).to(name);
      if ('refusal' in change) throw new Error(change.refusal);
      const plan = change.move ? [planMove(project, change.move)] : [];
      return apply([change, ...plan], change.move);
    },
  };
}
