import { sum } from '../../lists';
import { bytesOf, channelText, isSent, partsOf, type Part } from '../../model/assembly';
import type { TokenCounts } from '../../protocol';
import { countTokens, TOKEN_ENCODING, tokensInBytes } from '../shared/tokens';
import { ownIn } from './own-parts';
import { isVendors } from './parts';
import { isFile } from './places';
import type { Preview } from './preview';
import type { PreviewState } from './setup';

export function tokenCountsOf(preview: Preview): TokenCounts {
  const parts: Record<string, number> = {};
  const bodies: Record<string, number> = {};
  for (const [key, part] of preview.parts()) {
    parts[key] = tokensOf(part);
    if (part.skill && preview.bodies.has(key)) bodies[key] = countTokens(part.skill.body().text);
  }
  const channels = preview.state.assembly.channels.filter(({ id }) => id !== 'later');
  const sent = channels.flatMap((channel) => channel.parts.filter(isSent));
  const users = sum(sent.filter((part) => !isVendors(part)).map(tokensOf));
  const all =
    sum(channels.map((channel) => countTokens(channelText(channel)?.text ?? ''))) +
    sum(sent.map((part) => (part.vendor ? tokensOf(part) - countTokens(part.text.text) : 0)));
  // What joins the sections of a prompt file is no vendor's.
  const vendors = preview.state.harness ? Math.max(0, all - users) : 0;
  return { encoding: TOKEN_ENCODING, own: ownTokens(preview.state), users, vendors, parts, bodies };
}

function tokensOf(part: Part): number {
  return part.vendor ? tokensInBytes(bytesOf(part)) : countTokens(part.text.text);
}

/** Of a part that is another file's and imports this one, only the imported text counts. */
function ownTokens(state: PreviewState): number {
  const isIt = isFile(state.project, state.setup.path);
  const textOf = ({ source, text }: Part): string => {
    const spans = source && !isIt(source) ? text.spans.filter((span) => isIt(span.source)) : [];
    if (spans.length === 0) return text.text;
    return spans.map(({ start, end }) => text.text.slice(start, end)).join('');
  };
  const own = partsOf(state.first).filter(isSent).filter(ownIn(state));
  return sum(own.map((part) => countTokens(textOf(part))));
}
