import { projectAt, projectOf, withLaterParts } from '../engine';
import { Files } from '../files/files';
import * as paths from '../files/paths';
import { isAbsent } from '../files/search';
import { nodeDisk } from '../host/node-disk';
import { excerpt, sentences, t, useWithholding } from '../i18n';
import {
  bytesOf,
  CHANNEL_IDS,
  isSent,
  partsOf,
  reasonOf,
  textIn,
  type Assembly,
  type ChannelId,
  type Refusal,
} from '../model/assembly';
import type { Event } from '../model/events';
import { isVerified, provenanceOf } from '../model/release';
import { modelOf, requestBody, type RequestFields } from '../model/request-body';
import type { RequestFormat } from '../model/request-tools';
import type { Run } from '../model/run';
import { describeFault, unreadIn } from '../model/unreadable';
import { promptRenderer } from '../prompt';
import { promptOf } from '../prompt/prompt';
import { unknownNames } from '../prompt/variable-causes';
import { absolute, asKnownFrom, existingPath, placeOf, pointOf, workingFolder } from './places';
import { EXIT, inertLines, paint, print, toJson, UsageError, warn } from './terminal';
import { fileNamed, valuesOf, type ValueFlags } from './values';
import { harnessNamed, openWorkspace, requireSoundConfig, type HarnessFlags } from './workspace';

export interface RenderFlags extends RequestFields, ValueFlags, Omit<HarnessFlags, 'harness'> {
  readonly harness?: string;
  readonly cwd?: string;
  readonly read?: readonly string[];
  readonly invoke?: string;
  readonly args?: string;
  readonly agent?: string;
  readonly scope?: string;
  readonly channel?: ChannelId;
  readonly json?: boolean;
  readonly format?: 'text' | RequestFormat;
}

export function render(file: string | undefined, flags: RenderFlags): number {
  if ((file === undefined) === (flags.harness === undefined)) {
    throw new UsageError(t('Give either a prompt file or --harness.'));
  }
  const hasFields = (flags.model ?? flags.message ?? flags.maxTokens) !== undefined;
  if (hasFields && (flags.json || (flags.format ?? 'text') === 'text')) {
    throw new UsageError(
      t('--model, --message and --max-tokens need --format with a request body, and no --json.'),
    );
  }
  const files = new Files(nodeDisk);
  const cwd = workingFolder(files, flags.cwd);
  const path = file === undefined ? undefined : absolute(file);
  const source = path === undefined ? undefined : files.read(path);
  if (source?.fault && isAbsent(source)) throw new UsageError(`${file}: ${describeFault(source)}`);

  const workspace = openWorkspace(
    { ...flags, harness: undefined, rendered: flags.harness },
    [cwd],
    files,
  );
  // The preview is the one place that shows all that the model gets.
  useWithholding(undefined);
  const project = path ? projectOf(workspace, path) : projectAt(workspace, cwd);
  requireSoundConfig(project);
  const assembler = flags.harness === undefined ? promptRenderer : harnessNamed(flags.harness);
  const options = { file: path, scope: flags.scope, installed: 'no', model: modelOf(flags) };
  if (flags.tools !== undefined && !path) throw new UsageError(t('--tools needs a prompt file.'));
  const own = project.session(assembler, { cwd, options, variables: valuesOf(files, flags) });
  const session =
    flags.tools === undefined ? own : { ...own, callerTools: fileNamed(files, flags.tools) };
  if (path) unknownNames(promptOf(session), session.variables.keys()).map(String).forEach(warn);
  const assembly = withLaterParts(project, assembler, session, eventsOf(files, cwd, flags));

  const unread = unreadIn(assembly).map(({ cause }): Refusal => ({
    at: cause.at,
    message: cause.reason,
  }));
  const errors = [...(assembly.refusals ?? []), ...unread].map(({ at, message, unfilled }) => {
    const advice = unfilled && t('Give it one with `--var {0}=VALUE`.', excerpt(unfilled));
    return `${at ? `${placeOf(files, at)}: ` : ''}${sentences(message, advice)}`;
  });
  if (!flags.json && session.release.note) warn(session.release.note);
  if (flags.json) print(toJson(toReport({ harness: assembler, session }, assembly, errors)));
  else if (errors.length > 0) errors.forEach(warn);
  else printAssembly({ harness: assembler, session }, assembly, flags);
  return errors.length > 0 ? EXIT.faults : EXIT.fine;
}

function eventsOf(files: Files, cwd: string, flags: RenderFlags): Event[] {
  const { read = [], invoke, args, agent } = flags;
  if (args !== undefined && invoke === undefined) throw new UsageError(t('--args needs --invoke.'));
  const fileOf = (typed: string): string => {
    const inCwd = paths.resolve(cwd, typed);
    const path =
      files.exists(absolute(typed)) || !files.exists(inCwd) ? existingPath(files, typed) : inCwd;
    if (files.isFolder(path)) throw new UsageError(t('{0} is not a file.', typed));
    return asKnownFrom(files, cwd, path);
  };
  const events = [
    ...(agent === undefined ? [] : [{ spawn: agent }]),
    ...read.map((typed) => ({ read: fileOf(typed) })),
    ...(invoke === undefined ? [] : [{ invoke, args: args ?? '' }]),
  ];
  if (events.length === 0 || flags.harness !== undefined) return events;
  throw new UsageError(t('--read, --invoke and --agent need --harness.'));
}

function printAssembly({ harness, session }: Run, assembly: Assembly, flags: RenderFlags): void {
  if (flags.format && flags.format !== 'text') {
    const { body, notes } = requestBody(assembly, flags.format, flags);
    notes.forEach(warn);
    if (!flags.model || !flags.message)
      warn(t('Give --model and --message for a complete request body.'));
    return print(toJson(body));
  }
  const only = flags.channel ?? (session.options.file ? 'system' : undefined);
  if (only) {
    // A pipe gets the bytes as they are. A terminal must not act on them.
    const text = textIn(assembly, only) ?? '';
    return print(process.stdout.isTTY ? `${inertLines(text)}\n` : text);
  }
  if (!isVerified(session.release)) warn(provenanceOf(harness.title, session.release));
  const blocks = assembly.channels.flatMap(({ id }) => {
    const text = textIn(assembly, id);
    return text === undefined ? [] : [`${paint('cyan', `──── ${id} ────`)}\n${inertLines(text)}\n`];
  });
  print(blocks.join('\n'));
}

/** What `--json` prints. */
export function toReport(
  { harness, session: { files, release } }: Run,
  assembly: Assembly,
  errors: string[],
): object {
  const sent = partsOf(assembly).filter(isSent);
  const pathsOf = (kind: string): { name: string; path: string }[] =>
    sent.flatMap(({ source, ...part }) =>
      part.kind === kind && source ? [{ name: part.name, path: source.path }] : [],
    );
  return {
    harness: harness.id,
    version: release.version,
    verified: isVerified(release),
    evidence: release.evidence,
    channels: Object.fromEntries(CHANNEL_IDS.map((id) => [id, textIn(assembly, id) ?? null])),
    instructionFiles: [...new Set(pathsOf('file').map(({ path }) => path))],
    skills: pathsOf('skill'),
    subagents: pathsOf('subagent'),
    parts: assembly.channels.flatMap(({ id, parts }) =>
      parts.map((part, index) => ({
        channel: id,
        kind: part.kind,
        name: part.name,
        order: part.order ?? index,
        status: part.status,
        reason: reasonOf(part),
        when: part.when,
        bytes: bytesOf(part),
        source: part.source && pointOf(files, part.source),
        overriddenBy: part.overriddenBy && pointOf(files, part.overriddenBy.at),
      })),
    ),
    assumptions: assembly.assumptions,
    errors,
  };
}
