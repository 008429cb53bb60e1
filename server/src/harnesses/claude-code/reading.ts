// What Claude Code adds when the agent reads a file: nested instructions, rules and skills.
import { isGitIgnored } from '../../files/git-ignore';
import * as paths from '../../files/paths';
import { distinctBy } from '../../lists';
import { framingPart, isSent, vendorPart, type Part } from '../../model/assembly';
import type { Past } from '../../model/conversation';
import { MappedText } from '../../model/mapped-text';
import { switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Found } from '../../model/source';
import { foldersDownTo } from '../kit/discovery';
import { REMINDER } from '../kit/facts';
import { compareNames } from '../kit/name-order';
import { asDelivered, isDeliveredBy } from '../kit/scoped';
import { fallbackOf } from './agents-md';
import { configOf } from './config';
import { instructionsOff, instructionSources, sourcesIn } from './instructions';
import { HEADING, listingOff, withAlias } from './listing';
import { Loader } from './loader';
import { bodyOf } from './markdown';
import { homeOf } from './places';
import { globMatcher } from './scope';
import { nestedSkillSource } from './skills';

export function onRead(session: Session, path: string, past: Past): Part[] {
  if (!paths.isWithin(session.cwd, path)) return [];
  const off = instructionsOff(configOf(session));
  const files = instructionsFor(session, path, past).map((part) => switchedOff(part, off));
  return [...files, ...skillsFor(session, path, past)];
}

function instructionsFor(session: Session, path: string, past: Past): Part[] {
  const { files } = session;
  const sent = past.parts.filter((part) => part.kind === 'file' && isSent(part));
  const isNew = ({ source }: Part): boolean =>
    !sent.some((part) => part.source?.path === source?.path);
  const loader = new Loader(session, configOf(session));
  loader.skip(sent);
  const nested = past.find(
    foldersDownTo(session, path).flatMap((folder) => sourcesIn(session, folder)),
  );
  const isFallback = ({ source }: Found): boolean => source.scope === 'fallback';
  const taken = new Map(
    nested.filter((each) => !isFallback(each)).map((each) => [each, loader.take(each)]),
  );
  const atStart = past.find(
    instructionSources(session).filter(
      ({ kind, scope }) => kind === 'instructions' && scope !== 'fallback',
    ),
  );
  // Of the nested files, only those of its own folder turn an AGENTS.md off.
  const sentAtStart = atStart.map((found): [Found, Part[]] => [
    found,
    sent.filter(({ source }) => source?.path === found.path),
  ]);
  const fallbacks = nested.filter(isFallback).flatMap((each) => {
    const beside = [...taken].filter(([{ source }]) => source.root === each.source.root);
    return fallbackOf(session, loader, new Map([...sentAtStart, ...beside]))(each);
  });

  const waiting = past.parts.filter(
    (part) => part.kind === 'file' && isNew(part) && isDeliveredBy(globMatcher, path, part),
  );
  const isUsers = ({ source }: Part): boolean =>
    paths.isWithin(homeOf(session), source?.path ?? '');
  const own = [
    ...waiting.filter(isUsers),
    ...[...taken.values()].flat(),
    ...waiting.filter((part) => !isUsers(part)),
  ];
  const framed = (part: Part, frame: { open: string; close: string }): Part => {
    const file = part.source && files.tryRead(part.source.path);
    if (!file || !(isSent(part) || isDeliveredBy(globMatcher, path, part))) return part;
    const prefix = `${frame.open}Contents of ${file.path}:\n\n`;
    return { ...asDelivered(part), text: bodyOf(file).untrimmed, prefix, suffix: frame.close };
  };
  return [
    ...distinctBy(own, ({ source }) => source?.path).map((part) => framed(part, REMINDER)),
    ...fallbacks.map((part): Part => ({
      ...framed(part, { open: '', close: '' }),
      role: 'system',
    })),
  ];
}

/** A nested skill is listed whatever its `paths`, and under a longer name if its own is taken. */
function skillsFor(session: Session, path: string, past: Past): Part[] {
  if (listingOff(configOf(session))) return [];
  const known = new Set(
    past.parts.flatMap(
      (part) => (part.kind === 'skill' && isSent(part) && part.source?.path) || [],
    ),
  );
  const found = foldersDownTo(session, path)
    .filter((folder) => !isGitIgnored(session.files, folder))
    .flatMap((folder) =>
      past.find([nestedSkillSource(session, folder)]).map((each) => ({ ...each, folder })),
    );
  const entries = past.entries();
  const nested = found
    .filter((each) => !known.has(each.path))
    .map(({ part, file, folder }) => {
      if (!file || !isSent(part)) return part;
      const place = paths.relativePosix(session.cwd, folder);
      const isShared = found.some((other) => other.part !== part && other.part.name === part.name);
      const isTaken = entries.some(({ name }) => name === part.name);
      const text = MappedText.join([part.text, ' ', vendorPart('where it applies').text]);
      if (!isShared && !isTaken) return withAlias({ ...part, text }, file);
      return { ...part, name: `${place}:${part.name}`, text: MappedText.join([`${place}:`, text]) };
    });
  const matched = entries
    .filter((part) => isDeliveredBy(globMatcher, path, part) && !known.has(part.source?.path ?? ''))
    .map(asDelivered);
  const all = [...nested, ...matched].sort((a, b) => compareNames(a.name, b.name));
  const heading = all.some(isSent) ? [framingPart('heading', HEADING.slice(0, -1))] : [];
  return [...heading, ...all].map((part) => ({ ...part, role: 'system' }));
}
