import type { ServerContext } from '../context';
import { completion } from './completion';
import { hints } from './hints';
import { hover } from './hover';
import { moves } from './moves';
import { structure } from './structure';
import { symbols } from './symbols';

export function editing(context: ServerContext): void {
  for (const feature of [completion, hover, symbols, structure, hints, moves]) feature(context);
}
