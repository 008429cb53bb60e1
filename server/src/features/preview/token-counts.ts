import { bytesOf, channelText, isSent, type Part } from '../../model/assembly';
import type { TokenCounts } from '../../protocol';
import { countTokens, TOKEN_ENCODING, tokensInBytes } from '../shared/tokens';
import type { Preview } from './preview';

export function tokenCountsOf(preview: Preview): TokenCounts {
  const channels: TokenCounts['channels'] = {};
  const parts: Record<string, number> = {};
  const bodies: Record<string, number> = {};
  for (const [key, part] of preview.parts()) {
    parts[key] = part.vendor ? vendorTokens(part) : countTokens(part.text.text);
    if (part.skill && preview.bodies.has(key)) bodies[key] = countTokens(part.skill.body().text);
  }
  for (const channel of preview.state.assembly.channels) {
    let total = countTokens(channelText(channel)?.text ?? '');
    for (const part of channel.parts) {
      if (part.vendor && isSent(part)) total += vendorTokens(part) - countTokens(part.text.text);
    }
    channels[channel.id] = Math.max(0, total);
  }
  return { encoding: TOKEN_ENCODING, channels, parts, bodies };
}

function vendorTokens(part: Part): number {
  return tokensInBytes(bytesOf(part));
}
