// The room that the project's files share. It is spent root first, so the nearest file loses.
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import { isSent, type Budget, type BudgetShare, type Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import type { Found } from '../../model/source';
import {
  budgetOf,
  cutShort,
  largestFirst,
  leftOut,
  shareOf,
  type Allowance,
  type Loss,
} from '../kit/budgets';
import { isBlank } from '../kit/white-space';
import type { Config } from './config';

const SETTING = 'project_doc_max_bytes';
const DEFAULT_BYTES = 32_768;

export function allowanceOf(config: Config): Allowance {
  const value = config.number(SETTING) ?? -1;
  const limit = value >= 0 ? value : DEFAULT_BYTES;
  return { name: SETTING, unit: 'bytes', limit, setting: config.link(SETTING) };
}

export function fitted(
  found: readonly Found[],
  allowance: Allowance,
): { parts: Part[]; budget: Budget } {
  const shares: BudgetShare[] = [];
  const spenders: Part[] = [];
  let left = allowance.limit;
  const parts = found.map(({ file, part }) => {
    if (!file || !isSent(part)) return part;
    shares.push(shareOf(part, file.size));
    const lossOf = (sent: number): Loss => explain(allowance, spenders, sent, file.size);
    const kept = file.size <= left ? part : cut(part, file, left, lossOf);
    if (kept.status === 'omitted') return kept;
    left -= Math.min(file.size, left);
    spenders.push(part);
    return kept;
  });
  return { parts, budget: budgetOf('instructions', allowance, shares) };
}

function cut(part: Part, file: SourceFile, bytes: number, lossOf: (sent: number) => Loss): Part {
  const sent = file.bytes().toString('utf8', 0, bytes);
  if (isBlank(sent)) return leftOut(part, file.whole(), lossOf(0));
  // A cut inside a character leaves U+FFFD in its place.
  const kept = part.text.text.startsWith(sent) ? sent.length : sent.length - 1;
  const text = MappedText.join([part.text.slice(0, kept), sent.slice(kept)]);
  return cutShort(part, text, part.text.slice(kept), lossOf(bytes));
}

function explain(
  { limit, setting }: Allowance,
  spenders: Part[],
  sent: number,
  size: number,
): Loss {
  const links = largestFirst(spenders);
  const first = links[0]?.label;
  const reason = first
    ? msg(
        '{0} of its {1} bytes are sent, as `{2}` is {3} for all files together, and is spent first on {4}.',
        sent,
        size,
        SETTING,
        limit,
        first,
      )
    : msg('{0} of its {1} bytes are sent, as `{2}` is {3}.', sent, size, SETTING, limit);
  return {
    reason,
    advice: first
      ? msg('Shorten the files, or raise the limit in config.toml.')
      : msg('Shorten it, or raise the limit in config.toml.'),
    related: [...links, setting],
  };
}
