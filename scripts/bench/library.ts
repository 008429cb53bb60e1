import { createRequire } from 'node:module';
import path from 'node:path';
import type * as Library from '../../server/src/library';
import type { Row } from './measure';

const BUNDLE = path.resolve('dist/prompt.js');
const RENDERS = 5000;

export async function library(): Promise<Row[]> {
  const { loadPrompt } = createRequire(BUNDLE)(BUNDLE) as typeof Library;
  const prompt = await loadPrompt('examples/agent/harbour.system.md');
  const start = performance.now();
  for (let index = 0; index < RENDERS; index++)
    prompt.render({ scope: 'planner', variables: { notes: `Notice ${index}.` } });
  const each = (performance.now() - start) / RENDERS;
  return [
    {
      what: "the library's `render` of the example agent",
      measured: `${each.toFixed(2)} ms`,
      target: 'under 1 ms',
      holds: each < 1,
    },
  ];
}
