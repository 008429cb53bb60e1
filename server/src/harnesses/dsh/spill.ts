// dsh takes the middle out of a long tool result, and says where it stored the whole.
import { msg } from '../../i18n';
import type { Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import type { Machine } from '../../model/session';
import { cutBody, vendorText } from '../kit/bodies';
import { splitsPair } from '../kit/code-points';
import { activeRows, type Composition } from './composition';
import { has, isCurrent } from './releases';
import { configOf } from './row';
import { RESOURCES_NOTE } from './skill';

export interface ResultLimit {
  readonly unit: 'bytes' | 'tokens';
  readonly size: number;
  /** The length of the temporary folder's path, which the note after a cut names. */
  readonly folderLength: number;
}

const NOTE = `\n\n${vendorText('where the rest is stored')}`;
/** Without that folder and the count of bytes, with the line breaks before it. */
const NOTE_LENGTH = 182;
const GAP = '\n\n[...]\n\n';
/** How much longer a loaded skill's framing is than it is shown. */
const UNSEEN = RESOURCES_NOTE.bytes - RESOURCES_NOTE.text.length;

/** The limit of the releases between the recorded ones is not known. */
export function resultLimitOf(composition: Composition, { env }: Machine): ResultLimit | undefined {
  const { release } = composition;
  if (has(release, 'prefix') && !isCurrent(release)) return undefined;
  const unit = isCurrent(release) ? 'tokens' : 'bytes';
  const config = configOf(activeRows(composition, 'spill-policy')[0]);
  const size = config.number(unit === 'tokens' ? 'maxInlineTokens' : 'maxInlineBytes');
  const folder = env.TMPDIR ?? env.TMP ?? env.TEMP ?? '/tmp';
  return size === undefined
    ? undefined
    : { unit, size, folderLength: folder.replace(/[\\/]$/, '').length };
}

/** Whether a file of this size is worth loading to find out. */
export function mayBeCut(bytes: number, limit: ResultLimit | undefined): boolean {
  return !!limit && bytes > (limit.unit === 'tokens' ? limit.size * 4 - 1000 : limit.size / 2);
}

/** A loaded skill, as the limit leaves it. */
export function spilled(part: Part, limit: ResultLimit): Part {
  return limit.unit === 'tokens' ? cutToTokens(part, limit) : cutToBytes(part, limit);
}

function cutToBytes(part: Part, limit: ResultLimit): Part {
  const { prefix = '', suffix = '', text } = part;
  const before = Buffer.byteLength(prefix) + UNSEEN;
  const size = before + text.bytes + suffix.length;
  if (size <= limit.size) return part;
  const half = (limit.size - NOTE_LENGTH - limit.folderLength - String(size).length) / 2;
  const tail = Math.max(0, Math.floor(half) - suffix.length);
  return cutBody(part, {
    from: text.headWithin(Math.ceil(half) - before).length,
    to: text.headWithin(text.bytes - tail).length,
    suffix: suffix + NOTE,
    reason: msg(
      'Loaded, it has {0} bytes, and only about {1} are sent (`maxInlineBytes`).',
      size,
      limit.size,
    ),
  });
}

/** dsh's estimate for a text of so many UTF-16 units. */
function tokensOf(length: number): number {
  return Math.ceil(length / 4) + 4;
}

function cutToTokens(part: Part, limit: ResultLimit): Part {
  const { prefix = '', suffix = '', text } = part;
  const before = prefix.length + UNSEEN;
  const size = tokensOf(before + text.length + suffix.length);
  const bytes = Buffer.byteLength(prefix) + UNSEEN + text.bytes + suffix.length;
  const noteLength = NOTE_LENGTH + limit.folderLength + String(bytes).length;
  // Where not even the note fits, dsh leaves the result whole.
  if (size <= limit.size || tokensOf(noteLength - 2) > limit.size) return part;
  const half = (limit.size - tokensOf(GAP.length) - tokensOf(noteLength)) / 2;
  const lengthOf = (tokens: number, framing: number): number =>
    Math.max(0, (tokens - 4) * 4 - framing);
  const head = lengthOf(Math.ceil(half), before);
  const tail = text.length - lengthOf(Math.floor(half), suffix.length);
  const from = head - Number(splitsPair(text.text, head));
  const to = tail + Number(splitsPair(text.text, tail));
  const reason = msg(
    'Loaded, it counts as {0} tokens of four characters, and only about {1} are sent (`maxInlineTokens`).',
    size,
    limit.size,
  );
  return {
    ...cutBody(part, { from, to, suffix: suffix + NOTE, reason }),
    text: MappedText.join([text.slice(0, from), GAP, text.slice(to)]),
  };
}
