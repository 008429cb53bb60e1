// Which skills a call of the skill tool loads.
import type { Part } from '../../model/assembly';
import { filesPrintedBy } from '../../syntax/shell';
import type { ListedSkill } from './catalog';

/** Their names in the catalog. `value` is the call's argument. */
export function skillsLoadedBy({ tool, entries, session }: ListedSkill, value: string): string[] {
  const loaded =
    tool.takes === 'name'
      ? [entryNamed(entries, value.trim().replace(/^[/$]/, ''))]
      : (tool.takes === 'path' ? [value] : filesPrintedBy(value, session.cwd, 'SKILL.md')).map(
          (path) => entryAt(entries, path),
        );
  return loaded.flatMap((entry) => entry?.name ?? []);
}

/** A plugin's skill also goes by its name without the plugin's. */
export function entryNamed(entries: readonly Part[], typed: string): Part | undefined {
  return (
    entries.find(({ name }) => name === typed) ??
    entries.find(({ name, skill }) => skill?.alias === typed || name.endsWith(`:${typed}`))
  );
}

/**
 * A catalog may give a path from a short name of its root, or that of an installed copy. So the
 * entry is the one whose path shares the longest end, of a folder and a file at least.
 */
function entryAt(entries: readonly Part[], path: string): Part | undefined {
  const backwards = (each: string): string[] => each.split(/[\\/]+/).reverse();
  const asked = backwards(path);
  const shared = entries.map(({ source }) => {
    const own = backwards(source?.path ?? '');
    const firstOther = asked.findIndex((segment, index) => segment !== own[index]);
    return firstOther < 0 ? asked.length : firstOther;
  });
  const longest = Math.max(2, ...shared);
  const told = asked.slice(0, 2).reverse().join('/');
  return (
    entries[shared.indexOf(longest)] ?? entries.find(({ suffix }) => suffix?.includes(` ${told}`))
  );
}
