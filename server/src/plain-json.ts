/** The value of a JSON text, or nothing if it is none. What is not a text has been parsed already. */
export function plainJson(value: unknown): unknown {
  try {
    return typeof value === 'string' ? JSON.parse(value) : value;
  } catch {
    return undefined;
  }
}
