import { describe, expect, test } from 'vitest';
import { assemblyOf } from '../../server/src/engine/runs/assemble';
import { projectOf } from '../../server/src/engine/project/project';
import { filesUnder } from '../../server/src/engine/facts/project-files';
import { Workspace } from '../../server/src/engine/project/workspace';
import { findingsOf } from '../../server/src/features/check/findings';
import { Files } from '../../server/src/files/files';
import { harnessById } from '../../server/src/harnesses';
import { channelText } from '../../server/src/model/assembly';
import { MemoryDisk } from '../support/memory-disk';
import { at, memoryWorkspace, skill } from '../support/workspace';

describe('on Windows', () => {
  const ROOT = 'C:\\Users\\Me\\repo';
  const open = () => {
    const disk = new MemoryDisk(
      {
        [`${ROOT}\\.git`]: null,
        [`${ROOT}\\preamble.yaml`]: 'harnesses: [dsh, claude-code]\nignore: [vendor/**]',
        [`${ROOT}\\AGENTS.md`]: 'Root.',
        [`${ROOT}\\web\\agents.md`]: 'Web.',
        [`${ROOT}\\CLAUDE.md`]: '@AGENTS.md @docs/more.md',
        [`${ROOT}\\Docs\\More.md`]: 'More.',
        [`${ROOT}\\vendor\\x\\SKILL.md`]: 'Broken.',
        [`${ROOT}\\.dsh\\skills\\tides\\SKILL.md`]: skill('tides'),
        'C:\\Users\\Me\\.dsh\\skills\\tides\\SKILL.md': skill('tides'),
      },
      true,
    );
    const files = new Files(disk, { live: true });
    const machine = {
      home: 'C:\\Users\\Me',
      env: {},
      platform: 'win32' as const,
      date: '2026-01-02',
    };
    const workspace = new Workspace(files, { machine, folders: [ROOT] });
    const instructions = (id: string, cwd = ROOT) => {
      const harness = harnessById(id)!;
      const { channels } = assemblyOf(
        harness,
        projectOf(workspace, ROOT).session(harness, { cwd }),
      );
      return channelText(channels.find((channel) => channel.id === 'instructions')!)?.text;
    };
    return { files, workspace, instructions };
  };

  test('roots, homes and globs work with drive letters and backslashes', () => {
    const found = [...filesUnder(open().workspace, [ROOT])].flatMap(([path, project]) =>
      findingsOf(project, path),
    );
    expect(found).toMatchObject([
      { rule: 'instructions/partial-reach' },
      {
        rule: 'skill/shadowed',
        at: { path: 'C:\\Users\\Me\\.dsh\\skills\\tides\\SKILL.md' },
        message: expect.stringContaining('.dsh/skills/tides/SKILL.md'),
      },
    ]);
  });

  test('a case-blind disk finds a name in any case', () => {
    const { instructions } = open();
    expect(instructions('dsh', `${ROOT}\\web`)).toContain('Web.');
    expect(instructions('claude-code')).toContain('More.');
  });

  test("an editor's lower-case drive letter is the same file", () => {
    const { files, workspace, instructions } = open();
    const typed = 'c:\\users\\me\\repo\\.dsh\\skills\\tides\\SKILL.md';
    instructions('dsh');
    files.setBuffer('c:\\Users\\Me\\repo\\AGENTS.md', 'Typed.');
    files.setBuffer(typed, skill('Tides'));
    expect(instructions('dsh')).toContain('Typed.');
    expect(findingsOf(projectOf(workspace, typed), typed)).toMatchObject([
      { rule: 'skill/name-format' },
    ]);
  });
});

describe('links', () => {
  test('a buffer follows its path when a link on the way changes', () => {
    const { disk, files } = memoryWorkspace({
      'a.md': 'A',
      'b.md': 'B',
      'link.md': { symlink: 'a.md' },
    });
    const texts = () => ['a.md', 'b.md'].map((name) => files.tryRead(at(name))?.text);
    files.setBuffer(at('link.md'), 'Typed');
    expect(texts()).toEqual(['Typed', 'B']);
    disk.write(at('link.md'), { symlink: 'b.md' });
    files.changed(at('link.md'));
    expect(texts()).toEqual(['A', 'Typed']);
    files.setBuffer(at('link.md'), undefined);
    expect(texts()).toEqual(['A', 'B']);
  });

  test('a broken .git link makes no project', () => {
    const { allFindings } = memoryWorkspace({
      'web/.git': { symlink: 'gone' },
      'web/x/SKILL.md': skill('X'),
    });
    expect(allFindings()).toMatchObject([{ rule: 'skill/name-format' }]);
  });
});

test("an edit keeps other skills' findings, and reads no file again", () => {
  const [a, b] = ['.dsh/skills/a/SKILL.md', '.dsh/skills/b/SKILL.md'];
  const { disk, files, findings, project } = memoryWorkspace({
    [a]: skill('a'),
    [b]: skill('b', 'Use when asked for a berth.'),
    'AGENTS.md': '',
  });
  files.setBuffer(at(a), skill('a'));
  files.setBuffer(at('AGENTS.md'), '');
  const before = findingsOf(project, at(b));
  findings(a);
  const reads = disk.reads.length;
  files.setBuffer(at(a), `${skill('a')}More.`);
  files.setBuffer(at('AGENTS.md'), 'More.');
  expect([findings(a), disk.reads.length]).toEqual([[], reads]);
  expect(findingsOf(project, at(b))).toBe(before);
  files.setBuffer(at(a), skill('b'));
  expect(findings(b)).toMatchObject([{ rule: 'skill/shadowed' }]);
});

test('a BOM on disk goes with an edit only in an editor that shows it', () => {
  const hasBomAfter = (...texts: string[]) => {
    const { files } = memoryWorkspace({ 'AGENTS.md': '\ufeffHi.' });
    for (const text of texts) files.setBuffer(at('AGENTS.md'), text);
    return files.tryRead(at('AGENTS.md'))!.hasBom;
  };
  expect(hasBomAfter('Hi.', 'Ho.')).toBe(true);
  expect(hasBomAfter('\ufeffHi.', '\ufeffHo.')).toBe(true);
  expect(hasBomAfter('\ufeffHi.', 'Hi.')).toBe(false);
});
