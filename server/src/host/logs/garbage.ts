import v8 from 'node:v8';
import vm from 'node:vm';

/** V8 lets some 200 MB of spent buffers and long strings pile up before it collects them. */
const BYTES_BETWEEN_COLLECTIONS = 8 * 1024 * 1024;

let isWanted = false;
let pending = 0;

/** For a short-lived process. In one with a large heap, each collection would be a pause. */
export function keepMemoryLow(): void {
  isWanted = true;
}

export function countGarbage(bytes: number): void {
  pending += bytes;
  if (!isWanted || pending < BYTES_BETWEEN_COLLECTIONS) return;
  pending = 0;
  v8.setFlagsFromString('--expose-gc');
  vm.runInNewContext('gc()');
}
