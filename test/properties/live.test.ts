import fc from 'fast-check';
import { expect, test } from 'vitest';
import { projectOf } from '../../server/src/engine/project/project';
import { filesUnder } from '../../server/src/engine/facts/project-files';
import { Workspace } from '../../server/src/engine/project/workspace';
import { findingsOf } from '../../server/src/features/check/findings';
import { overridesOf } from '../../server/src/features/editing/overrides';
import { Files } from '../../server/src/files/files';
import * as paths from '../../server/src/files/paths';
import { channelText } from '../../server/src/model/assembly';
import type { MemoryEntry } from '../support/memory-disk';
import { at, memoryWorkspace, ROOT, skill } from '../support/workspace';
import { assembliesOf } from './invariants';

const SKILLS = [
  skill('a'),
  skill('b'),
  skill('A'),
  skill('a', 'Reads: tables.'),
  `${skill('b')}[x](x.md)`,
  '',
];
const INSTRUCTIONS = ['One.', 'Two @docs/x.md', 'x'.repeat(20_000), '<<a>>', ''];
const PROMPTS = [
  '---\ninclude: [docs/*.md]\n---\n<!-- section: s -->\nA',
  '<!-- section: s -->\n<<b>>',
];
const CONTENTS: Record<string, string[]> = {
  '.dsh/skills/a/SKILL.md': SKILLS,
  '.dsh/skills/b/SKILL.md': SKILLS,
  '.agents/skills/a/SKILL.md': SKILLS,
  '.claude/skills/b/SKILL.md': SKILLS,
  'web/.agents/skills/b/SKILL.md': SKILLS,
  'skills/a/SKILL.md': SKILLS,
  '~/.dsh/skills/a/SKILL.md': SKILLS,
  '.dsh/skills/b/x.md': [''],
  'AGENTS.md': INSTRUCTIONS,
  'CLAUDE.md': INSTRUCTIONS,
  'GEMINI.md': INSTRUCTIONS,
  'web/AGENTS.md': INSTRUCTIONS,
  'web/AGENTS.override.md': INSTRUCTIONS,
  '~/.codex/AGENTS.md': INSTRUCTIONS,
  'docs/x.md': PROMPTS,
  'a.system.md': PROMPTS,
  'web/.git': ['gitdir: x'],
  '.gitignore': ['web', 'skills/', ''],
  'preamble.yaml': [
    'harnesses: [codex]',
    'prompts: [AGENTS.md]',
    'ignore: [web]',
    'home: web',
    '[',
  ],
  '~/.codex/config.toml': ['project_doc_max_bytes = 6', '= ='],
  '~/.dsh/cordis.patch.yml': ['- {id: system-prompt, config: {persona: "{{x}}"}}', '['],
};
const FILES = Object.keys(CONTENTS);
const FOLDERS = [
  '.dsh',
  '.dsh/skills',
  '.dsh/skills/a',
  '.agents/skills',
  '.agents/skills/a',
  'web',
  'docs',
  '~/.dsh',
];

const anyPath = fc.constantFrom(...FILES, ...FOLDERS);
const content = fc
  .constantFrom(...FILES)
  .chain((path) =>
    fc.record({ path: fc.constant(path), text: fc.constantFrom(...CONTENTS[path]!) }),
  );
const step = fc.oneof(
  { weight: 5, arbitrary: content.map((each) => ({ kind: 'save' as const, ...each })) },
  { weight: 4, arbitrary: content.map((each) => ({ kind: 'type' as const, ...each })) },
  fc.record({ kind: fc.constantFrom('close' as const, 'delete' as const), path: anyPath }),
  fc.record({
    kind: fc.constantFrom('rename' as const, 'link' as const),
    path: anyPath,
    to: anyPath,
  }),
);

function resultsOf(workspace: Workspace) {
  return {
    files: [...filesUnder(workspace, [ROOT])].map(([path, project]) => ({
      path,
      findings: JSON.stringify(findingsOf(project, path)),
      overrides: overridesOf(project, path),
    })),
    texts: assembliesOf(projectOf(workspace, ROOT)).map(({ channels }) =>
      channels.map((channel) => channelText(channel)?.text),
    ),
  };
}

test('after any edits, creations, renames and deletions, the live result equals a cold run', () => {
  const property = fc.property(fc.array(step, { maxLength: 25, size: 'max' }), (steps) => {
    const { disk, files, workspace } = memoryWorkspace({});
    const buffers = new Map<string, string>();
    const write = (path: string, entry: MemoryEntry) => {
      // A program would write through a link, and cannot write below a file.
      const real = paths.child(files.realPath(paths.dirname(path)), paths.basename(path));
      if (paths.ancestors(paths.dirname(real)).some((folder) => disk.get(folder))) return;
      disk.remove(real);
      disk.write(real, entry);
    };
    for (const each of steps) {
      const path = at(each.path);
      if (each.kind === 'type' || each.kind === 'close') buffers.delete(path);
      if (each.kind === 'type') buffers.set(path, each.text);
      else if (each.kind === 'save') write(path, each.text);
      else if (each.kind === 'link') write(path, { symlink: at(each.to) });
      else if (each.kind === 'delete') disk.remove(path);
      else if (
        each.kind === 'rename' &&
        !paths.isWithin(path, at(each.to)) &&
        !paths.isWithin(at(each.to), path)
      ) {
        const isBlocked = paths
          .ancestors(paths.dirname(at(each.to)))
          .some((folder) => disk.get(folder));
        if (!isBlocked) disk.rename(path, at(each.to));
        files.changed(at(each.to));
      }
      if (each.kind === 'type' || each.kind === 'close') files.setBuffer(path, buffers.get(path));
      else files.changed(path);
      const cold = new Files(disk, { live: true });
      for (const [open, text] of buffers) cold.setBuffer(open, text);
      expect(resultsOf(workspace)).toEqual(resultsOf(new Workspace(cold, workspace.settings)));
    }
  });
  fc.assert(property, {
    seed: Number(process.env.SEED ?? 1),
    numRuns: Number(process.env.RUNS ?? 20),
  });
});
