import fs from 'node:fs';
import { cached } from '../cached';
import type { MovePlan, Relink } from '../features/editing/move';
import { nodeDisk } from '../host/node-disk';
import { t } from '../i18n';
import type { ServerContext } from './context';

interface Offer extends MovePlan {
  state: 'made' | 'undone';
}

const offersOf = cached((context: ServerContext) => {
  const offers = new Map<string, Offer>();
  context.onDidChange(() => offers.forEach((each) => follow(context, each)));
  return offers;
});

/**
 * The protocol has no edit for a symbolic link, and does not say whether a move was made, cancelled
 * or undone. So links follow the disk: they change once the move shows there, and back with it.
 */
export function relinkAfter(context: ServerContext, plan: MovePlan): void {
  if (plan.links.length === 0) return;
  offersOf(context).set(JSON.stringify(plan.moves), { ...plan, state: 'undone' });
}

function follow(context: ServerContext, offer: Offer): void {
  const isAt = (end: 'from' | 'to'): boolean => offer.moves.every((move) => isThere(move[end]));
  const state = isAt('to') ? 'made' : 'undone';
  if (state === offer.state || isAt('from') === isAt('to')) return;
  offer.state = state;
  for (const link of offer.links) relink(context, link[state]);
}

function isThere(path: string): boolean {
  return nodeDisk.kindOf(path) !== undefined;
}

/** It leaves a link that someone has changed since, and never writes over anything else. */
function relink({ connection, files }: ServerContext, [found, wanted]: Relink): void {
  const isRenamed = found.path !== wanted.path;
  if (nodeDisk.readLink(found.path) !== found.target) return;
  if (isRenamed && isThere(wanted.path)) return;
  try {
    // The new link stands before the old one goes.
    const made = isRenamed ? wanted.path : `${wanted.path}.${process.pid}`;
    fs.symlinkSync(wanted.target, made);
    if (isRenamed) fs.unlinkSync(found.path);
    else fs.renameSync(made, wanted.path);
  } catch (error) {
    const { code = String(error) } = error as NodeJS.ErrnoException;
    connection.window.showErrorMessage(
      t('The link {0} could not follow the move ({1}).', found.path, code),
    );
  }
  files.changed([found.path, wanted.path]);
}
