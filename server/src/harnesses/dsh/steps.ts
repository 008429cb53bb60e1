// What dsh adds when the agent reads a file or loads a skill.
import * as paths from '../../files/paths';
import { msg } from '../../i18n';
import { isSent, type Part } from '../../model/assembly';
import { bodyPart, wasSent, type Callee, type Past } from '../../model/conversation';
import type { Session } from '../../model/session';
import { asMessage, cutBody, vendorText } from '../kit/bodies';
import { foldersDownTo } from '../kit/discovery';
import { bodyFrom } from '../kit/entries';
import { SCOPE_NOTE } from './budget';
import { sourceIn } from './chain';
import { activeRows, compositionOf, type Composition } from './composition';
import { instructionsOf } from './instructions';
import { has } from './releases';
import { configOf } from './row';
import { framingOf, RESOURCES_NOTE } from './skill';

/** The note after a cut result, which names a temporary file. Its size is that with `/tmp`. */
const SPILL_NOTE_BYTES = 186;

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

/** The most bytes of a tool's result. Later releases limit it in a way that is not modelled. */
export function resultLimitOf(composition: Composition): number | undefined {
  if (has(composition.release, 'prefix')) return undefined;
  return configOf(activeRows(composition, 'spill-policy')[0]).number('maxInlineBytes');
}

export function onInvoke(session: Session, callee: Callee): Part[] {
  return [loaded(callee, resultLimitOf(compositionOf(session)))];
}

/** A skill that only the user can start is no tool's result, and is never cut. */
export function loaded(callee: Callee, limit = Infinity): Part {
  const { entry, file } = callee;
  const { prefix, suffix } = framingOf(file, entry.name);
  const part = { ...bodyPart(callee, bodyFrom(file).trim()), prefix, suffix };
  const before = Buffer.byteLength(prefix) - RESOURCES_NOTE.text.length + RESOURCES_NOTE.bytes;
  const size = before + part.text.bytes + suffix.length;
  if (size <= limit || !isSent(entry)) return part;
  const half = (limit - SPILL_NOTE_BYTES - String(size).length) / 2;
  const tail = Math.max(0, Math.floor(half) - suffix.length);
  return cutBody(part, {
    from: part.text.headWithin(Math.ceil(half) - before).length,
    to: part.text.headWithin(part.text.bytes - tail).length,
    suffix: `${suffix}\n\n${vendorText('where the rest is stored')}`,
    reason: msg(
      'Loaded, it has {0} bytes, and only about {1} are sent (`maxInlineBytes`).',
      size,
      limit,
    ),
  });
}
