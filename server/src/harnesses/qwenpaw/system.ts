import { changeTo, type Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { framingPart, isSent, vendorPart, type Part } from '../../model/assembly';
import { nearest } from '../../syntax/nearest';
import { LIMITS } from '../../files/limits';
import * as paths from '../../files/paths';
import { perFile, type Location, type SourceFile } from '../../files/source-file';
import { excerpt, t } from '../../i18n';
import type { Session } from '../../model/harness';
import { mayInclude } from '../../files/search';
import { strip } from '../kit/python';
import { isAbsent, unreadablePart } from '../../model/unreadable';
import { strayMarkers, withoutBlocks } from './blocks';
import type { AgentConfig } from './config';
import { decode } from './decode';
import { withoutFrontmatter } from './frontmatter';
import { AGENT_FILE, DEFAULT_FILES, STRAY_FOLDER } from './workspace';

const GAP = '\n\n\n\n';
const AGENTS_FILE = 'AGENTS.md';

/** The parts of the system prompt, each with the line breaks that stand before it. */
export function systemParts(session: Session, workspace: string, config: AgentConfig): Part[] {
  const identity = `# Agent Identity\n\nYour agent id is \`${config.id}\`. This is your unique identifier in the multi-agent system.`;
  const parts: Part[] = [{ ...framingPart('agent identity', identity), suffix: '\n\n' }];
  let isFirst = true;
  for (const { name } of config.files.slice(0, LIMITS.includedFiles)) {
    const part = listedPart(session, workspace, name, config.heartbeat);
    if (!part) continue;
    parts.push({ ...part, prefix: `${isFirst ? '' : GAP}# ${name}${GAP}` });
    if (!isSent(part)) continue;
    isFirst = false;
    const prefix = part.text.length > 0 ? '\n\n' : '';
    if (name === AGENTS_FILE) parts.push({ ...vendorPart('memory guidance'), prefix });
  }
  if (isFirst) parts.push(framingPart('default prompt', '\nYou are a helpful assistant.\n'));
  return [
    ...parts,
    ...unlistedParts(session, workspace, config),
    { ...vendorPart('media support and environment'), prefix: '\n\n' },
  ];
}

const bodyOf = perFile((file) => {
  const decoded = decode(file);
  const { text, causes } = withoutFrontmatter(strip(decoded.text));
  return { text, causes: [...decoded.causes, ...causes] };
});

function filePart(file: SourceFile, name: string): Part {
  return {
    kind: 'file',
    name,
    status: 'loaded',
    text: bodyOf(file).text,
    source: file.firstLine(),
  };
}

function listedPart(
  session: Session,
  workspace: string,
  name: string,
  heartbeat: boolean,
): Part | undefined {
  const path = paths.resolve(workspace, name);
  const listedIn = paths.child(workspace, AGENT_FILE);
  if (!DEFAULT_FILES.includes(name) && !mayInclude(session, listedIn, path)) {
    const reason = t('It lies outside this untrusted workspace, so Preamble does not read it.');
    return { kind: 'framing', name, status: 'unseen', text: MappedText.EMPTY, reason };
  }
  const file = session.files.read(path);
  if (file.fault) return isAbsent(file) ? undefined : unreadablePart('file', name, path, file);
  const body = bodyOf(file);
  const isAgentsFile = name === AGENTS_FILE;
  const blocks = isAgentsFile ? withoutBlocks(body.text, heartbeat) : undefined;
  const text = blocks?.text ?? body.text;
  const causes = [
    ...body.causes,
    ...(blocks?.causes ?? []),
    ...strayMarkers(file, text, isAgentsFile),
  ];
  const part = { ...filePart(file, name), text, causes };
  if (blocks?.isIdle) {
    return {
      ...part,
      reason: t('Its `heartbeat` block is left out, as `heartbeat.enabled` is off.'),
    };
  }
  if (text.length > 0 || isAgentsFile) return part;
  return { ...part, status: 'dropped', reason: t('It has no text to send.') };
}

/** The usual files that are there but not read: off the list, or in the wrong folder. */
function unlistedParts({ files }: Session, workspace: string, config: AgentConfig): Part[] {
  const listed = new Set(config.files.map(({ name }) => paths.resolve(workspace, name)));
  const unlisted = (path: string): SourceFile | undefined =>
    listed.has(path) ? undefined : files.tryRead(path);
  return DEFAULT_FILES.flatMap((name) => {
    const parts: Part[] = [];
    const own = unlisted(paths.child(workspace, name));
    if (own) {
      const reason = t('`system_prompt_files` does not list it.');
      const decidedBy = config.filesAt && { at: config.filesAt, label: AGENT_FILE };
      parts.push({ ...filePart(own, name), status: 'disabled', reason, decidedBy });
    }
    const stray = unlisted(paths.join(workspace, STRAY_FOLDER, name));
    if (stray) {
      const reason = t(
        'Prompt files are read from the workspace itself, not from `agents/`. Move it up one folder.',
      );
      parts.push({ ...filePart(stray, `${STRAY_FOLDER}/${name}`), status: 'unseen', reason });
    }
    return parts;
  });
}

/** The usual files of a folder that is no workspace. */
export function outsideParts({ files, cwd }: Session, reason: string): Part[] {
  return DEFAULT_FILES.flatMap((name): Part[] => {
    const file = files.tryRead(paths.child(cwd, name));
    return file ? [{ ...filePart(file, name), status: 'unseen', reason }] : [];
  });
}

/** A listed file may not exist yet, so only a near miss of one that does is a fault. */
export function misspeltNames({ files }: Session, workspace: string, config: AgentConfig): Cause[] {
  const listed = new Set(config.files.map(({ name }) => name));
  const missing = config.files
    .slice(0, LIMITS.findingsPerRule)
    .filter((each): each is { name: string; at: Location } => each.at !== undefined)
    .filter(({ name }) => !name.includes('/') && !files.exists(paths.resolve(workspace, name)));
  return missing.flatMap(({ name, at }): Cause[] => {
    const others = files
      .list(workspace)
      .flatMap((entry) => (listed.has(entry.name) ? [] : entry.name));
    const meant = nearest(name, others, 1);
    if (!meant) return [];
    return [
      {
        code: 'config',
        at,
        severity: 'warning',
        effect: t('skip this entry'),
        reason: t('The workspace has no file `{0}`.', excerpt(name)),
        advice: t('Did you mean `{0}`?', meant),
        fixes: [changeTo(at, JSON.stringify(meant), meant)],
      },
    ];
  });
}
