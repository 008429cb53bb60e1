// What dsh adds when the agent reads a file or loads a skill.
import * as paths from '../../files/paths';
import { isSent, type Part } from '../../model/assembly';
import { bodyPart, wasSent, type Callee, type Past } from '../../model/conversation';
import type { Session } from '../../model/session';
import { asMessage } from '../kit/bodies';
import { foldersDownTo } from '../kit/discovery';
import { bodyFrom } from '../kit/entries';
import { SCOPE_NOTE } from './budget';
import { sourceIn } from './chain';
import { compositionOf } from './composition';
import { instructionsOf } from './instructions';
import { framingOf } from './skill';
import { resultLimitOf, spilled, type ResultLimit } from './spill';

/** All new files go in one message, which has the whole budget to itself. */
export function onRead(session: Session, path: string, past: Past): Part[] {
  const isSentAlready = (file: string): boolean => wasSent(past, file);
  const found = past
    .find(foldersDownTo(session, path).map((folder) => sourceIn(session, folder)))
    .map(({ part, ...each }) => {
      const folder = part.name.slice(0, -paths.basename(each.path).length - 1) || '.';
      const scope = `These instructions apply to work under \`${folder}\`.`;
      const prefix = `Additional instructions from: ${part.name}\n\n${scope} ${SCOPE_NOTE.text}\n\n`;
      return { ...each, part: { ...part, prefix } };
    });
  return asMessage(instructionsOf(compositionOf(session), found, undefined, isSentAlready).channel);
}

export function onInvoke(session: Session, callee: Callee): Part[] {
  return [loaded(callee, resultLimitOf(compositionOf(session), session))];
}

/** A skill that only the user can start is no tool's result, and is never cut. */
export function loaded(callee: Callee, limit?: ResultLimit): Part {
  const { entry, file } = callee;
  const { prefix, suffix } = framingOf(file, entry.name);
  const part = { ...bodyPart(callee, bodyFrom(file).trim()), prefix, suffix };
  return limit && isSent(entry) ? spilled(part, limit) : part;
}
