import type { Project } from '../../engine';
import { t } from '../../i18n';
import type { Part } from '../../model/assembly';
import { externalFileIn, quotedName } from '../shared/quote';
import { gapsOf, type Gap } from './align';
import { withheld } from './privacy';
import type { Replay } from './replay';
import type { Comparison, Difference } from './report';

const PARAGRAPH = '\n\n';

export function compareSystem(replay: Replay): Comparison {
  const channel = replay.channel('system');
  const { transcript, header } = replay.log;
  if (!channel?.parts.some(({ kind }) => kind !== 'vendor'))
    return { differences: [], unknown: [] };
  if (transcript.texts.system === undefined || header.parent) {
    return {
      differences: [],
      unknown: [t("The log does not show the main agent's system prompt.")],
    };
  }
  const parts = transcript.trimsSections
    ? channel.parts.map((part) => ({ ...part, text: part.text.trim() }))
    : channel.parts;
  const gaps = gapsOf({ ...channel, parts }, transcript.texts.system);
  const { project } = replay;
  const external = gaps
    .flatMap(({ missing }) => missing.map((part) => externalFileIn(project, part)))
    .find(Boolean);
  const differences = gaps.flatMap((gap) => differencesIn(project, gap));
  return { differences: differences.map((each) => withheld(project, each, external)), unknown: [] };
}

function differencesIn(project: Project, gap: Gap): Difference[] {
  if (gap.open.length + gap.missing.length === 0) {
    const message = t("The run's system prompt held text that the files do not give now.");
    return [{ channel: 'system', path: null, message, logged: gap.text }];
  }
  return gap.missing.map((part) => ({
    channel: 'system',
    path: part.source?.path ?? null,
    name: quotedName(project, part),
    message: t(
      "The run's system prompt did not hold `{0}` as it is now.",
      quotedName(project, part),
    ),
    logged: gap.open.length === 0 ? gap.text : earlierVersion(part, gap.text),
    current: part.text.text,
  }));
}

/** Nothing marks a section off from the vendor's prose, so it is known by its words. */
function earlierVersion(part: Part, text: string): string | undefined {
  const wordsOf = (each: string): string[] => each.match(/\p{Script=Han}|[\p{L}\p{N}]+/gu) ?? [];
  const known = new Set(wordsOf(part.text.text));
  const isAlike = (paragraph: string): boolean => {
    const words = wordsOf(paragraph);
    return words.filter((word) => known.has(word)).length * 2 > words.length;
  };
  return text.split(PARAGRAPH).filter(isAlike).join(PARAGRAPH) || undefined;
}
