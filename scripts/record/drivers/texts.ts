/** Every text in a message's content, be it a string, a block or a list of messages. */
export function textsOf(content: unknown): string[] {
  if (typeof content === 'string') return [content];
  if (Array.isArray(content)) return content.flatMap(textsOf);
  if (typeof content !== 'object' || content === null) return [];
  const block = content as Record<string, unknown>;
  return textsOf(block.text ?? block.content ?? block.parts ?? block.encrypted_content);
}

/** The first group of every match. */
export function captures(text: string, pattern: RegExp): string[] {
  return [...text.matchAll(pattern)].map((match) => match[1] ?? '');
}

/** From the last `open` to the `close` after it, both included. */
export function lastBlock(text: string, open: string, close: string): string | null {
  const start = text.lastIndexOf(open);
  const end = start < 0 ? -1 : text.indexOf(close, start);
  return end < 0 ? null : text.slice(start, end + close.length);
}
