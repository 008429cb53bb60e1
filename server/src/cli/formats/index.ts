import { compact } from './compact';
import { github } from './github';
import { json } from './json';
import { pretty } from './pretty';
import { sarif } from './sarif';

export const FORMATS = { pretty, json, sarif, github, compact };
export type FormatName = keyof typeof FORMATS;
