import type { Cause, Link } from '../../model/cause';
import type { MappedText } from '../../model/mapped-text';
import type { Budget, Channel, Part } from '../../model/assembly';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import { blockBytes, fit, FRAME, overheadBytes, SEPARATOR, type Candidate } from './budget';
import { chainOf, escapeFrame } from './chain';
import { absenceOf, activeRows, type Absence, type Composition } from './composition';
import type { Config } from './config';
import { configOf } from './rows';
import { SHIPPED_MAX_BYTES } from './shipped';

interface Limit {
  readonly bytes: number;
  readonly setting: readonly Link[];
}

/** Of several rows, the one that starts first is sent, and the profile's start before a preset's. */
export function instructionsConfig(composition: Composition): Config {
  const rows = activeRows(composition, 'agent-instructions');
  return configOf(rows.find((row) => composition.hostRows.includes(row)) ?? rows[0]);
}

export function instructionsOf(
  session: Session,
  composition: Composition,
): { channel: Channel; budget?: Budget } {
  const config = instructionsConfig(composition);
  const chain = chainOf(session, config);
  const setAt = config.at('maxBytes');
  const limit = {
    bytes: config.number('maxBytes') ?? SHIPPED_MAX_BYTES,
    setting: setAt ? [{ at: setAt, label: 'maxBytes' }] : [],
  };
  const channel = { id: 'instructions', separator: SEPARATOR } as const;
  const off = absenceOf(composition, 'agent-instructions') ?? withoutRoom(limit);
  if (off) {
    const parts = chain.map(({ part }): Part => {
      return { ...part, status: 'disabled', causes: [], overriddenBy: undefined, ...off };
    });
    return { channel: { ...channel, parts } };
  }

  const candidates = chain.filter((file): file is Candidate => file.raw !== undefined);
  const { head, isFramed, omitted, kept } = fit(candidates, limit.bytes);
  const fates = new Map<Part, Part>();
  candidates.forEach((file, index) => {
    const nearer = candidates.slice(index + 1);
    if (index < omitted) fates.set(file.part, leftOut(file, nearer, limit));
    else if (kept) fates.set(file.part, cut(file, kept, limit));
  });
  const parts = [...head, ...chain.map(({ part }) => fates.get(part) ?? part)];
  const shares = [
    { label: t('Preface and tags'), size: overheadBytes() },
    ...candidates.map(({ part }) => ({
      label: part.name,
      path: part.source?.path,
      size: blockBytes(part),
    })),
  ];
  const budget: Budget = {
    channel: 'instructions',
    name: 'maxBytes',
    unit: 'bytes',
    limit: limit.bytes,
    shares,
    setAt,
  };
  return {
    channel: { ...channel, parts, ...(isFramed && FRAME) },
    budget: candidates.length > 0 ? budget : undefined,
  };
}

function withoutRoom({ bytes, setting }: Limit): Absence | undefined {
  if (bytes > 0 && Number.isFinite(bytes)) return undefined;
  const reason = t('`maxBytes` is {0}, which switches the instructions off.', bytes);
  return { reason, decidedBy: setting[0] };
}

function leftOut({ part, raw }: Candidate, nearer: readonly Candidate[], limit: Limit): Part {
  const reason = t(
    'None of its {0} bytes is sent: all instructions share {1} bytes (`maxBytes`), and the broadest files go first.',
    raw.bytes,
    limit.bytes,
  );
  const at = raw.locate();
  if (!at || raw.text.trim() === '') return { ...part, status: 'omitted', reason };
  const [largest] = nearer.toSorted((a, b) => b.raw.bytes - a.raw.bytes);
  const rival = largest?.part.source;
  const cause: Cause = {
    code: 'budget',
    at,
    severity: 'warning',
    effect: t('leave this file out'),
    reason,
    advice: t('Shorten it or the nearer files, or move detail into skills.'),
    related: [...(rival ? [{ at: rival, label: largest.part.name }] : []), ...limit.setting],
  };
  return { ...part, status: 'omitted', causes: [cause] };
}

function cut({ part, raw }: Candidate, kept: MappedText, limit: Limit): Part {
  const lost = raw.slice(kept.length);
  const at = lost.locate();
  if (!at) return part;
  const text = escapeFrame(kept);
  const cause: Cause = {
    code: 'budget',
    at,
    severity: 'warning',
    effect: t('cut this file here'),
    reason: t(
      'Only {0} of its {1} bytes are sent: all instructions share {2} bytes (`maxBytes`).',
      kept.bytes,
      raw.bytes,
      limit.bytes,
    ),
    advice: t('Shorten it, or move detail into skills.'),
    related: limit.setting,
  };
  return {
    ...part,
    status: 'truncated',
    text,
    cut: { at: text.length, text: lost },
    causes: [cause],
  };
}
