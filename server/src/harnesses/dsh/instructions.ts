// The message that carries the instruction files, and what its budget takes from each.
import { msg, t } from '../../i18n';
import { isSent, type Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import { switchedOff, type Switch } from '../../model/parts';
import type { Found } from '../../model/source';
import {
  budgetOf,
  cutShort,
  largestFirst,
  leftOut,
  shareOf,
  type Allowance,
  type Fitted,
} from '../kit/budgets';
import { REMINDER } from '../kit/facts';
import { blockBytes, fit, messageBytes, SEPARATOR, type Candidate } from './budget';
import { escapeFrame, instructionsConfig, screened } from './chain';
import { absenceOf, type Composition } from './composition';
import { SHIPPED_MAX_BYTES } from './shipped';

export function instructionsOf(
  composition: Composition,
  found: readonly Found[],
  preface?: Part,
  isSentAlready?: (path: string) => boolean,
): Fitted {
  const config = instructionsConfig(composition);
  const limit = config.number('maxBytes') ?? SHIPPED_MAX_BYTES;
  const setting = config.link('maxBytes');
  const allowance: Allowance = { name: 'maxBytes', unit: 'bytes', limit, setting };
  const off = absenceOf(composition, 'agent-instructions') ?? withoutRoom(allowance);
  const chain = screened(found, config)
    .filter(({ path }) => !isSentAlready?.(path))
    .map((each) => ({
      ...each,
      part: switchedOff(each.part, off),
    }));
  const files = chain.flatMap(({ part, file }) =>
    file && isSent(part) ? { part, raw: MappedText.of(file) } : [],
  );
  const { head, isFramed, omitted, cuts } = fit(files, limit, preface);
  const losses = new Map<Part, Part>();
  files.forEach((file, index) => {
    if (omitted.includes(file))
      losses.set(file.part, omit(file, files.slice(index + 1), allowance));
  });
  for (const { kept, ...file } of cuts) {
    if (kept.length < file.raw.length) losses.set(file.part, cut(file, kept, allowance));
  }
  const parts = [...head, ...chain.map(({ part }) => losses.get(part) ?? part)];
  const shares = [
    { label: t('Preface and tags'), size: messageBytes(preface ? [preface] : []) },
    ...files.map(({ part }) => shareOf(part, blockBytes(part))),
  ];
  const budgets = files.length > 0 ? [budgetOf('instructions', allowance, shares)] : [];
  return {
    channel: { id: 'instructions', separator: SEPARATOR, parts, ...(isFramed && REMINDER) },
    budgets,
  };
}

function withoutRoom({ limit, setting }: Allowance): Switch | undefined {
  const reason = msg('`maxBytes` is {0}, which switches the instructions off.', limit);
  return limit > 0 && Number.isFinite(limit) ? undefined : { reason, decidedBy: setting };
}

function omit({ part, raw }: Candidate, nearer: Candidate[], { limit, setting }: Allowance): Part {
  const reason = msg(
    'None of its {0} bytes is sent: all instructions share {1} bytes (`maxBytes`), and the broadest files go first.',
    raw.bytes,
    limit,
  );
  const at = raw.locate();
  if (!at || raw.text.trim() === '') return { ...part, status: 'omitted', reason };
  const [largest] = largestFirst(nearer.map((each) => each.part));
  const advice = msg('Shorten it or the nearer files, or move detail into skills.');
  return leftOut(part, at, { reason, advice, related: [largest, setting] });
}

function cut({ part, raw }: Candidate, kept: MappedText, { limit, setting }: Allowance): Part {
  const reason = msg(
    'Only {0} of its {1} bytes are sent: all instructions share {2} bytes (`maxBytes`).',
    kept.bytes,
    raw.bytes,
    limit,
  );
  const loss = {
    reason,
    advice: msg('Shorten it, or move detail into skills.'),
    related: [setting],
  };
  return cutShort(part, escapeFrame(kept), raw.slice(kept.length), loss);
}
