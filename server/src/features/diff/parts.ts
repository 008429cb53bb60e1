// What changed in one channel between two assemblies.
import { diffArrays } from 'diff';
import { bundleOf, isCallable, type Project } from '../../engine';
import * as paths from '../../files/paths';
import { listOf, msg, t, type Message } from '../../i18n';
import { sum } from '../../lists';
import {
  isEntry,
  isSent,
  isWholeFile,
  reasonOf,
  type ChannelId,
  type Part,
} from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import { isUnread } from '../../model/unreadable';
import { isSkillFileName } from '../../syntax/skill';
import { quotedName, quotedText, quotedWords } from '../shared/quote';
import { countTokens, tokensInBytes, type Size } from '../shared/tokens';
import type { Later } from './later';
import type { Renames } from './renames';
import type { ChangeKind, PartChange, PartState, Sides } from './report';

/** What a comparison needs beside the parts. */
export interface Setting {
  readonly projects: Sides<Project>;
  readonly renames: Renames;
  readonly later: Sides<Later | undefined>;
  /** Why a file has no part in the run now. */
  whyAbsent(path: string, isListed: boolean): Message | undefined;
}

/** Past this many moves, which parts moved says nothing. */
const MOST_MOVES = 200;

/** The size of the text of these parts, with what their placeholders stand for beyond their own lines. */
export function sizeOf(text: string, parts: readonly Part[]): Size {
  const hidden = parts.map((part) => (part.vendor?.bytes ?? part.text.bytes) - part.text.bytes);
  return {
    bytes: Buffer.byteLength(text) + sum(hidden),
    tokens: countTokens(text) + sum(hidden.map(tokensInBytes)),
  };
}

/** A file, a skill, and a part that is alone in its file are known by their path now, not by name. */
function byKey(
  parts: readonly Part[],
  isAlone: (path: string) => boolean,
  pathNow = (path: string) => path,
): Map<string, Part> {
  const counts = new Map<string, number>();
  const keyOf = new Map<Part, string>();
  // Of namesakes, those that are sent pair up first.
  for (const part of [...parts.filter(isSent), ...parts.filter((each) => !isSent(each))]) {
    const path = part.source && pathNow(part.source.path);
    const name = path && (isWholeFile(part) || isAlone(path)) ? '' : part.name;
    const key = `${part.kind}\n${name}\n${path}`;
    counts.set(key, (counts.get(key) ?? 0) + 1);
    keyOf.set(part, `${key}\n${counts.get(key)}`);
  }
  return new Map(parts.map((part) => [keyOf.get(part) ?? '', part]));
}

function movedKeys(parts: Sides<Map<string, Part>>): Set<string> {
  const isSentIn = (side: Map<string, Part>, key: string): boolean => {
    const part = side.get(key);
    return !!part && isSent(part);
  };
  const order = (side: Map<string, Part>): string[] =>
    [...side.keys()].filter((key) => isSentIn(parts.before, key) && isSentIn(parts.after, key));
  const [before, after] = [order(parts.before), order(parts.after)];
  const edits = diffArrays(before, after, { maxEditLength: MOST_MOVES });
  return new Set(edits?.flatMap(({ added, value }) => (added ? value : [])) ?? after);
}

class ChannelComparison {
  private readonly sentNow: readonly Part[];
  private sentTexts?: ReadonlySet<string>;

  constructor(
    private readonly setting: Setting,
    private readonly channel: ChannelId,
    after: readonly Part[],
  ) {
    this.sentNow = after.filter(isSent);
  }

  changesOf(before: Part | undefined, after: Part | undefined, isMoved: boolean): PartChange[] {
    const change = this.kindOf(before, after) ?? (isMoved ? 'moved' : undefined);
    const changes = change ? [this.describe(change, before, after)] : this.waiting(before, after);
    if (!before || !after) return changes;
    const lost = [...this.lostImports(before, after), ...this.lostBundled(before, after)];
    return [...changes, ...lost, ...this.onDemand(before, after)];
  }

  /** For a file that the first request holds nothing of: it came, went, or waits for other files. */
  private waiting(before: Part | undefined, after: Part | undefined): PartChange[] {
    const old = before && !isSent(before) ? this.onceLoaded('before', before) : undefined;
    const now = after && !isSent(after) ? this.onceLoaded('after', after) : undefined;
    if (old && now && before?.status === after?.status) {
      const [was, is] = [globsOf(old), globsOf(now)];
      if (was === is) return [];
      const { projects } = this.setting;
      const reason = msg(
        'It was sent for {0}, and is now sent for {1}.',
        quotedWords(projects.before, was),
        quotedWords(projects.after, is),
      );
      return [{ ...this.describe('changed', now, now), reason, isOnDemand: true }];
    }
    if (now && (!old || after?.status === 'on-demand')) {
      return [{ ...this.describe(before ? 'restored' : 'added', before, now), isOnDemand: true }];
    }
    if (!old) return [];
    const change = this.isLoss(old, after) ? 'lost' : 'removed';
    return [{ ...this.describe(change, old, after), isOnDemand: true }];
  }

  /** The part with the text that a later step sends of it. */
  private onceLoaded(side: keyof Sides<unknown>, part: Part): Part | undefined {
    const body = this.setting.later[side]?.bodyOf(part);
    if (!body && part.status !== 'on-demand') return undefined;
    const { status = 'loaded', text = part.text, cut, causes, reason }: Partial<Part> = body ?? {};
    const why = status === 'loaded' ? {} : { causes, reason };
    return { ...part, ...why, status, text, cut, prefix: undefined, suffix: undefined };
  }

  private kindOf(before: Part | undefined, after: Part | undefined): ChangeKind | undefined {
    // What Preamble could not read is neither lost nor restored.
    if (isUnread(after)) return isUnread(before) ? undefined : before ? 'changed' : 'added';
    if (before?.status === 'not-modelled' && after?.status === 'not-modelled') {
      return before.text.text === after.text.text ? undefined : 'changed';
    }
    if (after && isSent(after)) {
      if (!before) return after.status === 'truncated' ? 'unsent' : 'added';
      if (isUnread(before)) return 'changed';
      if (!isSent(before)) return before.status === 'on-demand' ? 'added' : 'restored';
      if (losesMore(before, after)) return 'lost';
      if (before.status === 'truncated' && after.status === 'loaded') return 'restored';
      return before.text.text === after.text.text && !showsNewPath(before, after)
        ? undefined
        : 'changed';
    }
    if (before && isSent(before)) return this.isLoss(before, after) ? 'lost' : 'removed';
    return !before && after?.causes?.length ? 'unsent' : undefined;
  }

  private isLoss(before: Part, after: Part | undefined): boolean {
    const path = this.pathNow(before);
    const { files } = this.setting.projects.after;
    if (path === undefined || !files.exists(path)) return false;
    if (files.tryRead(path)?.text.trim() === '') return false;
    this.sentTexts ??= new Set(this.sentNow.map(({ text }) => text.text.trim()));
    if (after?.status === 'duplicate' || this.sentTexts.has(before.text.text.trim())) return false;
    // A section that is gone from an edited file was deleted.
    return !!after || isWholeFile(before) || this.isUntouched(path);
  }

  private pathNow({ source }: Part): string | undefined {
    return source && (this.setting.renames.newPathOf(source.path) ?? source.path);
  }

  /** Files whose text stood inside this part, and no longer stands anywhere. */
  private lostImports(before: Part, after: Part): PartChange[] {
    if (!isSent(before) || after.status !== 'loaded' || before.text.text === after.text.text) {
      return [];
    }
    const imported = before.text.spans.filter(({ exact }) => exact);
    const isStillSent = (path: string): boolean =>
      this.sentNow.some(({ text }) => text.spans.some(({ source }) => source.path === path));
    return [...new Set(imported.map(({ source }) => source.path))]
      .filter(
        (path) => path !== before.source?.path && this.isUntouched(path) && !isStillSent(path),
      )
      .map((path) => {
        const spans = imported.filter(({ source }) => source.path === path);
        const text = MappedText.join(spans.map(({ start, end }) => before.text.slice(start, end)));
        const { projects } = this.setting;
        const state = stateOf(projects.before, { ...before, text });
        const reason = msg('{0} no longer includes it.', quotedName(projects.after, after));
        // The part that held it accounts for the bytes.
        const change = { ...this.describe('lost', before, undefined), bytes: 0, tokens: 0 };
        return { ...change, kind: 'file', path, before: state, reason, isUntouched: true };
      });
  }

  /** Files that are deleted, and that the skill still names. */
  private lostBundled(before: Part, after: Part): PartChange[] {
    const [old, now] = [before.source?.path, after.source?.path];
    if (!old || !now || !isSkillFileName(now) || !isCallable(after)) return [];
    const { projects } = this.setting;
    return bundleOf(projects.after, now).missing.flatMap((path) => {
      const oldPath = paths.resolve(paths.dirname(old), paths.relative(paths.dirname(now), path));
      if (!projects.before.files.isFile(oldPath)) return [];
      const file = projects.before.files.tryRead(oldPath);
      const text = file?.isUtf8 ? MappedText.of(file) : MappedText.EMPTY;
      const part: Part = { kind: 'file', name: '', status: 'loaded', text, source: file?.whole() };
      const reason = msg(
        'It is gone, and the skill `{0}` still names it.',
        quotedName(projects.after, after),
      );
      return { ...this.describe('lost', part, undefined), path, reason, isOnDemand: true };
    });
  }

  private onDemand(before: Part, after: Part): PartChange[] {
    const [old, now] = [this.onceLoaded('before', before), this.onceLoaded('after', after)];
    const kind = old && now && this.kindOf(old, now);
    if (!kind) return [];
    const change = this.describe(kind, old, now);
    const reason = now.status === 'loaded' ? undefined : change.reason;
    return [{ ...change, reason, isOnDemand: true, isBody: isEntry(after) || undefined }];
  }

  private isUntouched(path: string): boolean {
    const before = this.setting.projects.before.files.tryRead(path);
    const after = this.setting.projects.after.files.tryRead(path);
    return !!before && before.text === after?.text && before.size === after.size;
  }

  private describe(change: ChangeKind, old: Part | undefined, now: Part | undefined): PartChange {
    const part = (now ?? old) as Part;
    const { kind, source } = part;
    const { projects } = this.setting;
    const name = quotedName(now ? projects.after : projects.before, part);
    const before = old && stateOf(projects.before, old);
    const after = now && stateOf(projects.after, now);
    const isGone = change === 'lost' && !now;
    const path = isGone ? this.pathNow(part) : source?.path;
    const oldPath = old?.source?.path === path ? undefined : old?.source?.path;
    const whyUnread = (): Message =>
      (path && oldPath ? this.setting.whyAbsent(path, isEntry(part)) : undefined) ??
      msg('The file is no longer read.');
    const isRetold = change === 'changed' && old && now && showsNewPath(old, now);
    const reason = isRetold ? msg('The model is told its path.') : now && reasonOf(now);
    return {
      change,
      channel: this.channel,
      kind,
      name,
      path,
      oldPath,
      bytes: (after?.bytes ?? 0) - (before?.bytes ?? 0),
      tokens: (after?.tokens ?? 0) - (before?.tokens ?? 0),
      reason: isGone ? whyUnread() : reason,
      isUntouched: (path && this.isUntouched(path)) || undefined,
      before,
      after,
    };
  }
}

function globsOf({ when }: Part): string {
  const globs = when?.on === 'read' ? when.globs : undefined;
  return globs ? listOf(globs.map((glob) => `\`${glob}\``)) : t('any file');
}

/** Whether the text around a renamed file gives the rename away. */
function showsNewPath(before: Part, after: Part): boolean {
  const isFramedAlike = before.prefix === after.prefix && before.suffix === after.suffix;
  return before.source?.path !== after.source?.path && !isFramedAlike;
}

/** Newly cut, or cut so that text which used to fit is pushed out. */
function losesMore(before: Part, after: Part): boolean {
  if (after.status !== 'truncated') return false;
  if (before.status === 'loaded') return true;
  const cutBytes = ({ cut }: Part): number => cut?.text.bytes ?? 0;
  return cutBytes(after) > cutBytes(before) && !after.text.text.startsWith(before.text.text);
}

function stateOf(project: Project, part: Part): PartState {
  if (!isSent(part)) return { status: part.status, bytes: 0, tokens: 0, text: '' };
  const size = sizeOf(part.text.text, [part]);
  return { status: part.status, ...size, text: quotedText(project, part.text) };
}

/** Gives the path by which these parts know a file of the revision, after any rename or new link. */
function pathsAmong(parts: readonly Part[], setting: Setting): (old: string) => string {
  const { before, after } = setting.projects;
  const known = new Set(parts.flatMap(({ source }) => source?.path ?? []));
  const byIdentity = new Map(
    [...known].reverse().map((path) => [after.files.identity(path), path]),
  );
  return (old) => {
    if (known.has(old)) return old;
    const now = setting.renames.newPathOf(old) ?? before.files.realPath(old);
    return byIdentity.get(after.files.identity(now)) ?? old;
  };
}

export function changesIn(
  channel: ChannelId,
  parts: Sides<readonly Part[]>,
  setting: Setting,
): PartChange[] {
  const pathNow = pathsAmong(parts.after, setting);
  // A prompt file without markers is one section, which takes its name from the file.
  const isAlone = (path: string): boolean => {
    const oldPath = setting.renames.oldPathOf(path);
    const countIn = (side: readonly Part[], file: string): number =>
      side.filter(({ source }) => source?.path === file).length;
    return !!oldPath && countIn(parts.before, oldPath) === 1 && countIn(parts.after, path) === 1;
  };
  const [before, after] = [byKey(parts.before, isAlone, pathNow), byKey(parts.after, isAlone)];
  const moved = movedKeys({ before, after });
  const comparison = new ChannelComparison(setting, channel, parts.after);
  const changes = [...new Set([...after.keys(), ...before.keys()])].flatMap((key) =>
    comparison.changesOf(before.get(key), after.get(key), moved.has(key)),
  );
  // The harness's own text comes and goes with the user's, and is news only without it.
  const own = changes.filter(({ kind }) => kind !== 'vendor' && kind !== 'framing');
  return own.length > 0 ? own : changes;
}
