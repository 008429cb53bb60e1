// The order and form that the lists of rules, skills and subagents have in common.
import type { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { isSent, vendorPart, type Channel, type ChannelId, type Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import { escaped } from '../kit/entries';
import { isCurrent } from './config';

/** In each folder, the links come after the other entries. */
export function inListingOrder(files: Files, root: string, found: readonly string[]): string[] {
  const keyOf = (path: string): string =>
    paths
      .descent(root, path)
      .slice(1)
      .map((step) => Number(files.isLink(step)) + paths.basename(step))
      .join('\0');
  return found
    .map((path) => ({ path, key: keyOf(path) }))
    .sort((a, b) => paths.compareCodeUnits(a.key, b.key))
    .map(({ path }) => path);
}

/** The user's text as a list holds it. A path is never escaped. */
export function inList(session: Session, text: MappedText): MappedText {
  return isCurrent(session) ? escaped(text, /[&<>]/g) : text;
}

/** One line, or none for an empty text. */
export function tagged(session: Session, tag: string, text: MappedText): MappedText[] {
  return text.length > 0 ? [MappedText.join([`<${tag}>`, inList(session, text), `</${tag}>`])] : [];
}

export function listOf(id: ChannelId, tag: string, entries: readonly Part[]): Channel {
  const parts = entries.some(isSent) ? [vendorPart('preface'), ...entries] : entries;
  return { id, parts, separator: '\n', open: `<${tag}>\n`, close: `\n</${tag}>` };
}
