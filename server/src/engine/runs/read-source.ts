import * as paths from '../../files/paths';
import type { Part } from '../../model/assembly';
import { KINDS } from '../../model/kinds';
import { filePart, switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Found, Source } from '../../model/source';
import { unreadablePart } from '../../model/unreadable';

/** One file as its source reads it. */
export function readFrom(session: Session, source: Source, path: string): Found {
  const file = session.files.read(path);
  if (!file.fault) {
    const part = source.read?.(file, source.root) ?? filePart(session, file);
    const { mount } = source;
    // Frontmatter past one of Preamble's own limits is no verdict of the harness.
    const isUnread = part.status === 'dropped' && part.causes?.some(({ code }) => code === 'limit');
    const placed: Part =
      mount || isUnread ? { ...part, mount, ...(isUnread && { status: 'not-modelled' }) } : part;
    return { source, path, file, part: switchedOff(placed, source.off) };
  }
  const part =
    KINDS[source.kind].form === 'listed'
      ? unreadablePart(
          source.kind === 'subagent' ? 'subagent' : 'skill',
          paths.basename(paths.dirname(path)),
          path,
          file,
        )
      : unreadablePart('file', paths.display(path, session), path, file);
  return { source, path, part };
}
