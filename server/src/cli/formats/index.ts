import type { Results } from '../results';
import { compact } from './compact';
import { github } from './github';
import { json } from './json';
import { pretty } from './pretty';
import { sarif } from './sarif';

/** Each gives its report in pieces, since that of a large project is many megabytes long. */
export const FORMATS = {
  pretty,
  json: (results: Results) => [json(results)],
  sarif: (results: Results) => [sarif(results)],
  github,
  compact,
};
export type FormatName = keyof typeof FORMATS;
