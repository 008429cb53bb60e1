import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { parseArgs } from 'node:util';
import type { Rendered } from '../../scripts/record/compare';
import type { Case } from '../../scripts/record/expectation';
import { readProbe, type Content, type Probe } from '../../scripts/record/probe';
import { toReport } from '../../server/src/cli/render';
import { eventsOf, FLAGS } from '../../scripts/record/steps';
import { conversationOf } from '../../server/src/engine/runs/conversation';
import { projectOf } from '../../server/src/engine/project/project';
import * as paths from '../../server/src/files/paths';
import { harnessById } from '../../server/src/harnesses';
import { requestBody } from '../../server/src/model/request-body';
import { PROMPT as MESSAGE } from '../../scripts/record/driver';
import { promptRenderer } from '../../server/src/prompt';
import type { MemoryEntry } from './memory-disk';
import { IS_WINDOWS, PLATFORM } from './system';
import { memoryWorkspace } from './workspace';

const FOLDER = join(__dirname, '..', 'cases');
const TOP = IS_WINDOWS ? 'C:/recorded-case' : '/recorded-case';
/** The one program of the recording machine that a case counts on. */
const SHELL = IS_WINDOWS ? 'C:/bin/sh.exe' : '/bin/sh';

export function recordedCases() {
  return readdirSync(FOLDER).flatMap((harness) =>
    readdirSync(join(FOLDER, harness)).map((name) => ({
      title: `${harness}/${name}`,
      probe: readProbe<Case>(join(FOLDER, harness, name)),
    })),
  );
}

const fill = (text: string) => text.replaceAll('{ROOT}', TOP);

function entryOf(content: Content): MemoryEntry {
  if (content === null) return null;
  if (typeof content === 'string') return fill(content);
  if ('symlink' in content) return { symlink: fill(content.symlink) };
  if ('base64' in content) return Buffer.from(content.base64, 'base64');
  return fill(content.repeat).repeat(content.times);
}

/** A case's files in memory, with its working folder open. */
export function probeWorkspace({ files, cwd = '.', env = {}, args = [] }: Probe) {
  const folder = paths.resolve(TOP, cwd);
  const entries = Object.entries(files).map(([name, each]) => [`${TOP}/${name}`, entryOf(each)]);
  const machine = {
    home: paths.resolve(TOP, 'home'),
    env: {
      PATH: paths.dirname(SHELL),
      // Hermes has another home on Windows than where the cases have it.
      ...(IS_WINDOWS && { HERMES_HOME: paths.resolve(TOP, 'home/.hermes') }),
      ...Object.fromEntries(Object.entries(env).map(([name, value]) => [name, fill(value)])),
    },
    platform: PLATFORM,
    date: '2026-01-02',
  };
  const all = { [folder]: null, [machine.home]: null, [SHELL]: '', ...Object.fromEntries(entries) };
  const installs = args.flatMap((arg, index) =>
    args[index - 1] === '--install' ? paths.resolve(folder, fill(arg)) : [],
  );
  const memory = memoryWorkspace(all, { machine, folders: [folder], installs });
  return { ...memory, folder, project: projectOf(memory.workspace, folder) };
}

const TEXT = { type: 'string' } as const;
const OPTIONS = { ...FLAGS, scope: TEXT, var: { ...TEXT, multiple: true } };

/** The release that a case was recorded from, under which it is always judged. */
export function releaseOf({ harness, recordedFrom = '' }: Probe & Partial<Case>) {
  return harnessById(harness) && /\d+\.\d+\.\d[\w.-]*/.exec(recordedFrom)?.[0];
}

/** What `render` gives for a case, from the memory disk. */
export function renderInMemory(probe: Probe & Partial<Case>): Rendered {
  const { files, folder, project } = probeWorkspace(probe);
  const args = (probe.args ?? []).map(fill);
  const { values, positionals } = parseArgs({ args, options: OPTIONS, allowPositionals: true });
  const { var: pairs = [], profile, preset, scope } = values;
  const file = positionals[0] && paths.resolve(folder, positionals[0]);
  const assembler = harnessById(probe.harness) ?? promptRenderer;
  const session = project.session(assembler, {
    cwd: files.realPath(folder),
    options: {
      profile,
      preset,
      scope,
      file,
      installed: 'no',
      release: releaseOf(probe),
    },
    variables: Object.fromEntries(pairs.map((pair) => pair.split(/=(.*)/s))),
  });
  const assembly = conversationOf(assembler, session, file ? [] : eventsOf({ args, cwd: folder }));
  const errors = (assembly.refusals ?? []).map(({ message }) => String(message));
  const { body: request } = requestBody(assembly, 'openai', { message: MESSAGE });
  const rendered = { ...toReport({ harness: assembler, session }, assembly, errors), request };
  return JSON.parse(JSON.stringify(withSlashes(rendered)).replaceAll(TOP, '{ROOT}'));
}

/** The cases were recorded on Linux, so under Windows's rules both kinds of slash count as one. */
export function withSlashes<T>(value: T): T {
  return IS_WINDOWS ? JSON.parse(JSON.stringify(value).replace(/(?:\\\\)+/g, '/')) : value;
}
