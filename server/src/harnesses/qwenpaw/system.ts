import * as paths from '../../files/paths';
import { perFile, type SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import { framingPart, isSent, vendorPart, type Part } from '../../model/assembly';
import { filePart, type Switch } from '../../model/parts';
import { mayInclude, type Session } from '../../model/session';
import type { Found, Source } from '../../model/source';
import { instructionsIn } from '../kit/discovery';
import { upgradeCause } from '../kit/releases';
import { strip } from '../kit/white-space';
import { leftoverMarkers, withoutBlocks } from './blocks';
import { agentOf, FILE_LIST, hasHeartbeat, listedNames } from './config';
import { decode } from './decode';
import { withoutFrontmatter } from './frontmatter';
import { isSecond, SECOND } from './releases';
import { AGENT_FILE, DEFAULT_FILES, UNREAD_FOLDER } from './workspace';

const CONTRACT_BYTES = 3_735;
const AGENTS_FILE = 'AGENTS.md';

const bodyOf = perFile((file) => {
  const decoded = decode(file);
  const { text, causes } = withoutFrontmatter(strip(decoded.text));
  return { text, causes: [...decoded.causes, ...causes] };
});

/** The listed files, then the usual ones that are there but off the list or in the wrong folder. */
export function instructionSources(session: Session, workspace: string): Source[] {
  const agent = agentOf(session, workspace);
  const names = listedNames(agent);
  const listed = new Set(names.map((name) => paths.resolve(workspace, name)));
  const unsent = (name: string, off: Switch): Source[] =>
    listed.has(paths.resolve(workspace, name)) ? [] : [unsentIn(session, workspace, [name], off)];
  const unlisted = {
    reason: msg('`system_prompt_files` does not list it.'),
    decidedBy: agent.link(FILE_LIST),
  };
  const misplaced = msg(
    'Prompt files are read from the workspace itself, not from `agents/`. Move it up one folder.',
  );
  return [
    ...names
      .filter((name) => mayRead(session, workspace, name))
      .map((name) => {
        const read = (file: SourceFile): Part =>
          confined(session, workspace, file, listedPart(session, file, name, hasHeartbeat(agent)));
        return instructionsIn(workspace, [name], { read });
      }),
    ...DEFAULT_FILES.flatMap((name) => [
      ...unsent(name, unlisted),
      ...unsent(`${UNREAD_FOLDER}/${name}`, { status: 'unseen', reason: misplaced }),
    ]),
  ];
}

export function unsentIn(
  session: Session,
  folder: string,
  names: readonly string[],
  off: Switch,
): Source {
  const read = (file: SourceFile): Part => {
    return {
      ...filePart(session, file, bodyOf(file).text),
      name: paths.relativePosix(folder, file.path),
    };
  };
  return instructionsIn(folder, names, { read, off });
}

function mayRead(session: Session, workspace: string, name: string): boolean {
  const [from, path] = [paths.child(workspace, AGENT_FILE), paths.resolve(workspace, name)];
  return DEFAULT_FILES.includes(name) || mayInclude(session, from, path);
}

function listedPart(session: Session, file: SourceFile, name: string, heartbeat: boolean): Part {
  const body = bodyOf(file);
  const isAgentsFile = name === AGENTS_FILE;
  const blocks = isAgentsFile ? withoutBlocks(body.text, heartbeat) : undefined;
  const text = blocks?.text ?? body.text;
  const causes = [
    ...body.causes,
    ...(blocks?.causes ?? []),
    ...leftoverMarkers(file, text, isAgentsFile),
  ];
  const part = { ...filePart(session, file, text), name, causes };
  const idle = msg('Its `heartbeat` block is left out, as `heartbeat.enabled` is off.');
  // The first release sends its memory guidance under the heading of AGENTS.md.
  const isKept = text.length > 0 || (isAgentsFile && !isSecond(session));
  const reason = blocks?.isIdle ? idle : undefined;
  return isKept
    ? { ...part, reason }
    : { ...part, status: 'dropped', reason: reason ?? msg('It has no text to send.') };
}

/** The second release reads no file that lies outside the workspace, once links are followed. */
function confined(session: Session, workspace: string, file: SourceFile, part: Part): Part {
  const { files } = session;
  const real = files.realPath(file.path);
  if (paths.isWithin(files.realPath(workspace), real)) return part;
  const cause = upgradeCause(session, file.firstLine(), {
    version: SECOND,
    effect: msg('skip this file'),
    reason: msg(
      'From {0} on, only files in the workspace are read, and `{1}` leads to {2}.',
      SECOND,
      part.name,
      paths.display(real, session),
    ),
    advice: msg('Put the file itself in the workspace.'),
  });
  return isSecond(session)
    ? { ...part, status: 'dropped', reason: undefined, causes: [cause] }
    : { ...part, causes: [...(part.causes ?? []), cause] };
}

/** The parts of the system prompt, each with the line breaks that stand before it. */
export function systemParts(session: Session, workspace: string, found: readonly Found[]): Part[] {
  const agent = agentOf(session, workspace);
  const id = agent.string('id') || paths.basename(workspace);
  const identity = `# Agent Identity\n\nYour agent id is \`${id}\`. This is your unique identifier in the multi-agent system.`;
  const isOld = !isSecond(session);
  const gap = isOld ? '\n\n\n\n' : '\n\n';
  const parts: Part[] = isOld
    ? [{ ...framingPart('agent identity', identity), suffix: '\n\n' }]
    : [vendorPart('execution contract', { bytes: CONTRACT_BYTES })];
  let isFirst = true;
  for (const { part } of found.filter(({ source }) => !source.off)) {
    parts.push({ ...part, prefix: `${isFirst && isOld ? '' : gap}# ${part.name}${gap}` });
    if (!isSent(part)) continue;
    isFirst = false;
    const prefix = part.text.length > 0 ? '\n\n' : '';
    if (isOld && part.name === AGENTS_FILE)
      parts.push({ ...vendorPart('memory guidance'), prefix });
  }
  if (isFirst && isOld)
    parts.push(framingPart('default prompt', '\nYou are a helpful assistant.\n'));
  const reason = msg('It lies outside this untrusted workspace, so Preamble does not read it.');
  const outside = listedNames(agent).filter((name) => !mayRead(session, workspace, name));
  return [
    ...parts,
    ...outside.map((name): Part => ({ ...framingPart(name, ''), status: 'unseen', reason })),
    ...found.flatMap(({ source, part }) => (source.off ? part : [])),
    { ...vendorPart('media support and environment'), prefix: '\n\n' },
  ];
}
