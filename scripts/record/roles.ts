import { CHANNELS, PROMPT, type Channels, type Entry } from './driver';
import { textsOf } from './drivers/texts';
import type { Request } from './mock';

/** Enough of a channel's start to find it again. */
const OPENING = 60;
/** The user's message ends a text: alone, after a blank line or in a tag. */
const MESSAGE = new RegExp(`(?:^|\n\n)${PROMPT}$|>\n${PROMPT}\n</\\w+>\\s*$`);

interface Block {
  role: string;
  text: string;
}

/** Every text of a request to any of the model APIs, in order, with its role. */
function blocksOf(request: Request): Block[] {
  const system = textsOf([request.system, request.instructions, request.systemInstruction]);
  const messages = (request.messages ?? request.input ?? request.contents) as { role: string }[];
  return [
    { role: 'system', text: system.join('\n') },
    ...messages.flatMap((message) =>
      textsOf(message).map((text) => ({ role: message.role, text })),
    ),
  ];
}

/**
 * The channels and the user's message in the order of a request, as in `skills: developer`. A
 * channel that is sent under two roles stands twice. A catalog of shipped skills alone is left out.
 */
export function rolesOf(
  request: Request,
  { channels, pieces, entries }: { channels: Channels; pieces: string[]; entries: Entry[] },
): string[] {
  const blocks = blocksOf(request);
  const placeOf = (name: string, index: number, offset = 0): [number, number, string] => [
    index,
    offset,
    `${name}: ${blocks[index]?.role ?? 'not found'}`,
  ];
  const places = CHANNELS.flatMap((name) => {
    const whole = channels[name];
    if (!whole || (name === 'skills' && entries.length === 0)) return [];
    const isInPieces = name === 'instructions' && pieces.length > 0;
    return (isInPieces ? pieces : [whole.slice(0, OPENING)]).map((piece) => {
      const index = blocks.findIndex(({ text }) => text.includes(piece));
      return placeOf(name, index, blocks[index]?.text.indexOf(piece));
    });
  });
  const typed = blocks.findIndex(({ text }) => MESSAGE.test(text));
  const ordered = [...places, placeOf('message', typed)].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
  return [...new Set(ordered.map(([, , label]) => label))];
}
