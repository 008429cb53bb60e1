import { hoverAt, type Paragraph } from '../../features/editing';
import { fenceFor } from '../../features/shared/fence';
import type { ServerContext } from '../context';
import { atCursor } from './documents';

export function hover(context: ServerContext): void {
  context.capabilities.hoverProvider = true;
  const formats = context.client.capabilities.textDocument?.hover?.contentFormat;
  const kind = formats && !formats.includes('markdown') ? 'plaintext' : 'markdown';

  context.connection.onHover(
    atCursor(context, (document, offset) => {
      const found = hoverAt(document, offset);
      if (!found) return undefined;
      const value = found.paragraphs
        .map((paragraph) => (kind === 'markdown' ? toMarkdown(paragraph) : paragraph.text))
        .join('\n\n');
      return { contents: { kind, value }, range: context.rangeOf(document.file.at(found.range)) };
    }),
  );
}

function toMarkdown({ style, text }: Paragraph): string {
  if (style === 'markdown') return text;
  if (style === 'title') return `**${escaped(text.trim())}**`;
  if (style === 'plain') return inert(text.trim());
  const fence = fenceFor(text);
  return `${fence}text\n${text}\n${fence}`;
}

/** One line in which only code spans keep their meaning, since nothing acts inside one. */
function inert(line: string): string {
  return line.replace(/(?<!`)`[^`]+`(?!`)|[^`]+|`/g, (piece) =>
    piece.length > 1 && piece.startsWith('`') ? piece : escaped(piece),
  );
}

/** Also breaks what an editor would turn into a link by itself: `https://…`, `www.…`, `a@b.c`. */
function escaped(line: string): string {
  return line.replace(/[\\`*_[\]<>#|~&!@$]|:(?=\S)|(?<=www|^\d+)[.)]|^[-+=]/gi, '\\$&');
}
