import { setImmediate } from 'node:timers/promises';
import { afterEach } from 'vitest';

// A long run of synchronous tests keeps a worker from hearing Vitest, which gives up after a minute.
afterEach(() => setImmediate());
