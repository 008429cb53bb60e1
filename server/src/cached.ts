/** Caches what follows from one object that never changes, for as long as that lives. */
export function cached<K extends object, T>(compute: (key: K) => T): (key: K) => T {
  const cache = new WeakMap<K, T>();
  return (key) => {
    if (!cache.has(key)) cache.set(key, compute(key));
    return cache.get(key) as T;
  };
}

const MOST_RECENT = 4;

/** The same for large results, of which only the last few are kept. */
export function cachedBriefly<K, T>(compute: (key: K) => T): (key: K) => T {
  // Not a Map: V8 chains its outgrown tables, which keeps dropped results alive until a full collection.
  const keys: K[] = [];
  const results: T[] = [];
  let oldest = 0;
  return (key) => {
    const index = keys.indexOf(key);
    if (index >= 0) return results[index] as T;
    const result = compute(key);
    [keys[oldest], results[oldest]] = [key, result];
    oldest = (oldest + 1) % MOST_RECENT;
    return result;
  };
}
