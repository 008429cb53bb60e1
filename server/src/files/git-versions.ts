// What files held earlier, out of git's objects.
import { msg, type Message } from '../i18n';
import { distinctBy } from '../lists';
import type { GitChange } from './disk';
import type { Files } from './files';
import { gitTopOf, historyOf } from './git';
import { LIMITS } from './limits';
import * as paths from './paths';

/** Reading all of a history takes minutes, and what a text tells of has lived through many commits. */
const SAMPLED_COMMITS = 12;
/** Few files change in so many commits, so every version of theirs is read. */
const RECENT_COMMITS = 30;
/** Versions that are in memory together. */
const BATCH = 1_000;

/** Paths are from `root`, with forward slashes. */
export interface VersionSearch {
  /** The files whose commits are the times of interest. */
  isText(path: string): boolean;
  takes(path: string): boolean;
  read(path: string, text: string): void;
}

/**
 * Reads files below `root`, newest first, as they were in the recent commits and after some commits
 * of the texts, spread evenly. Returns why it stopped short.
 */
export function searchVersions(
  files: Files,
  root: string,
  search: VersionSearch,
): Message | undefined {
  const top = gitTopOf(files, root);
  if (top === undefined) return undefined;
  const prefix = root === top ? '' : `${paths.relativePosix(top, root)}/`;
  const changes = historyOf(files, top).items.flatMap((change) =>
    change.path.startsWith(prefix) ? { ...change, path: change.path.slice(prefix.length) } : [],
  );
  const all = versionsIn(changes, search);
  const versions = all.slice(0, LIMITS.earlierVersions);
  let lacking: Message | undefined;
  for (let start = 0; start < versions.length; start += BATCH) {
    const batch = versions.slice(start, start + BATCH);
    const ids = batch.map(({ id }) => id);
    const { items = [], gap } = files.disk.git?.contents(files.realPath(top), ids) ?? {};
    lacking ??= gap;
    const contents = new Map(items);
    for (const { id, path } of batch) search.read(path, contents.get(id)?.toString() ?? '');
  }
  return all.length > versions.length
    ? msg('Only {0} earlier versions of files were searched.', versions.length)
    : lacking;
}

function commitsOf(changes: readonly GitChange[]): (string | undefined)[] {
  return [...new Set(changes.map(({ commit }) => commit))];
}

/** A file that has not changed since a commit is as it is now, so that version is left out. */
function versionsIn(
  changes: readonly GitChange[],
  { isText, takes }: VersionSearch,
): { id: string; path: string }[] {
  const recent = new Set(commitsOf(changes).slice(0, RECENT_COMMITS));
  const ofTexts = commitsOf(changes.filter(({ path }) => isText(path))).reverse();
  const step = Math.ceil(ofTexts.length / SAMPLED_COMMITS);
  const sampled = new Set(ofTexts.filter((_, index) => index % step === 0));
  const found: { id: string; path: string }[] = [];
  /** The files that have changed since the last sampled commit. */
  let changed: Set<string> | undefined;
  for (const [index, { commit, path, before, after }] of [...changes.entries()].reverse()) {
    if (takes(path)) {
      const isFirst = !!changed && changed.size < changed.add(path).size;
      const ids = recent.has(commit) ? [before, after] : [isFirst && before];
      for (const id of ids) if (id) found.push({ id, path });
    }
    if (sampled.has(commit) && changes[index - 1]?.commit !== commit) changed = new Set();
  }
  return distinctBy(found.reverse(), ({ id }) => id);
}
