// Frontmatter for a reader that takes each value as the text that was typed.
import type { SourceFile } from '../../files/source-file';
import { MappedText } from '../../model/mapped-text';
import { scalarText } from '../../model/scalar-text';
import type { DataNode } from '../../syntax/data';
import { skillDocument } from '../../syntax/skill';

/** Absent unless the frontmatter opens the file. */
function rawField(file: SourceFile, name: string): DataNode | undefined {
  const skill = skillDocument(file);
  return skill.frontmatter?.open.start === 0 ? skill.field(name)?.value : undefined;
}

/** Empty for a list, a map and a field that is absent. */
export function rawText(file: SourceFile, name: string): MappedText {
  const node = rawField(file, name);
  return node?.kind === 'scalar' && node.typed
    ? scalarText(file, node, node.typed)
    : MappedText.EMPTY;
}

/** The items of a list, or the one value. */
export function rawList(file: SourceFile, name: string): string[] {
  const node = rawField(file, name);
  return (node?.kind === 'list' ? node.items : [node]).flatMap((item) =>
    item?.kind === 'scalar' && item.value !== null && item.typed.trim() ? item.typed.trim() : [],
  );
}
