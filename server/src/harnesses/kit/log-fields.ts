// A log is foreign JSON: any field may be missing or of another type.

export function fieldAt(value: unknown, ...keys: (string | number)[]): unknown {
  let inner = value;
  for (const key of keys) {
    if (typeof inner !== 'object' || inner === null) return undefined;
    inner = (inner as Record<string | number, unknown>)[key];
  }
  return inner;
}

export function textAt(value: unknown, ...keys: (string | number)[]): string | undefined {
  const field = fieldAt(value, ...keys);
  return typeof field === 'string' ? field : undefined;
}

export function listAt(value: unknown, ...keys: (string | number)[]): unknown[] {
  const field = fieldAt(value, ...keys);
  return Array.isArray(field) ? field : [];
}

/** The texts of a message's content, which is one text or a list of blocks. */
export function textsAt(value: unknown, ...keys: (string | number)[]): string[] {
  const content = fieldAt(value, ...keys);
  if (typeof content === 'string') return [content];
  return listAt(content).flatMap((block) => textAt(block, 'text') ?? []);
}

/** Milliseconds since 1970, from those or from a date in text. */
export function timeAt(value: unknown, ...keys: string[]): number | undefined {
  const field = fieldAt(value, ...keys);
  const isTime = typeof field === 'string' || typeof field === 'number';
  return (isTime && new Date(field).getTime()) || undefined;
}

/** What lies between the first `open` and the last `close`. */
export function between(text: string, open: string, close: string): string | undefined {
  const [start, end] = [text.indexOf(open), text.lastIndexOf(close)];
  return start >= 0 && end >= start + open.length
    ? text.slice(start + open.length, end)
    : undefined;
}

/** A path as the machine of the log spells it, from a path or a `file:` URL. */
export function pathOf(uri: string): string {
  if (!uri.startsWith('file://')) return uri;
  const path = uri.replace(/^file:\/\/(?:\/(?=[A-Za-z]:))?/, '');
  try {
    return decodeURIComponent(path);
  } catch {
    return path;
  }
}
