// Symbolic links change on the disk, so these run over a real one.
import fs from 'node:fs';
import path from 'node:path';
import { PassThrough } from 'node:stream';
import { describe, expect, onTestFinished, test } from 'vitest';
import {
  createConnection,
  createMessageConnection,
  type CodeAction,
  type TextEdit,
  type WorkspaceEdit,
} from 'vscode-languageserver/node';
import { TextDocument } from 'vscode-languageserver-textdocument';
import { URI } from 'vscode-uri';
import { nodeDisk } from '../../server/src/host/node-disk';
import { serve } from '../../server/src/lsp/server';
import { sandbox } from '../support/sandbox';
import { check } from '../rules/check';
import { at as inMemory, skill } from '../support/workspace';
import { CAPABILITIES, startSession } from './session';

const TIDES = '.agents/skills/tides/SKILL.md';
const TO_TIDES = '../../.agents/skills/tides';

async function start(files: Record<string, string>, links: Record<string, string> = {}) {
  const { at, read } = sandbox(files);
  for (const [name, target] of Object.entries(links)) {
    fs.mkdirSync(path.dirname(at(name)), { recursive: true });
    fs.symlinkSync(target.replace('ROOT', at('.')), at(name));
  }
  const [up, down] = [new PassThrough(), new PassThrough()];
  const machine = { home: at('~/'), env: {}, platform: process.platform, date: '2026-01-02' };
  serve(createConnection(up, down), nodeDisk, machine);
  const connection = createMessageConnection(down, up);
  connection.listen();
  onTestFinished(() => connection.sendRequest('shutdown').then(() => connection.dispose()));
  const uriOf = (name: string) => URI.file(at(name)).toString();
  await connection.sendRequest('initialize', { rootUri: uriOf('.'), capabilities: CAPABILITIES });
  const ask = <Result>(method: string, name: string, rest: object) =>
    connection.sendRequest<Result>(`textDocument/${method}`, {
      textDocument: { uri: uriOf(name) },
      ...rest,
    });
  return {
    at,
    read,
    ask,
    rename: (name: string, newName: string) =>
      ask<WorkspaceEdit>('rename', name, { position: { line: 1, character: 7 }, newName }),
    /** Every link in the folders, with its target. */
    linksIn: (...folders: string[]) =>
      folders.flatMap((folder) =>
        fs.readdirSync(at(folder)).flatMap((name) => {
          const target = nodeDisk.readLink(at(`${folder}/${name}`));
          return target ? `${folder}/${name} ${target.replace(at('.'), 'ROOT')}` : [];
        }),
      ),
  };
}

/** Does what an editor would, and gives the function that undoes the moves. */
function apply({ documentChanges = [] }: WorkspaceEdit) {
  const moves: [string, string][] = [];
  for (const change of documentChanges) {
    if ('edits' in change) {
      const file = URI.parse(change.textDocument.uri).fsPath;
      const document = TextDocument.create('', '', 0, fs.readFileSync(file, 'utf8'));
      fs.writeFileSync(file, TextDocument.applyEdits(document, change.edits as TextEdit[]));
    } else if (change.kind === 'rename') {
      const [from, to] = [URI.parse(change.oldUri).fsPath, URI.parse(change.newUri).fsPath];
      fs.renameSync(from, to);
      moves.unshift([to, from]);
    }
  }
  return () => moves.forEach((move) => fs.renameSync(...move));
}

const eventually = <T>(look: () => T) => expect.poll(look, { timeout: 20_000 });

test('relative links, imports and includes follow a renamed skill', async () => {
  const texts = (name: string) => ({
    'README.md': `[a](./.agents/skills/${name}/) [b](<.agents/skills/${name}/my ports.md#x>)\r\n\r\n[c]: .agents/skills/${name}/my%20ports.md\r\n\`[d](.agents/skills/tides)\` [e](.agents/skills/tides-2/SKILL.md)`,
    'CLAUDE.md': `See @.agents/skills/${name}/SKILL.md\n`,
    'a.system.md': `---\ninclude: [".agents/skills/${name}/SKILL.md"]\n---\n`,
    '.agents/skills/tides-2/SKILL.md': `${skill('tides-2')}[a](../${name}/SKILL.md) [b](.agents/skills/${name}/SKILL.md)`,
  });
  const own = '[a](my%20ports.md) [b](../tides-2/SKILL.md)';
  const { rename, read } = await start({
    ...texts('tides'),
    [TIDES]: skill('tides') + own,
    '.agents/skills/tides/my ports.md': '',
  });
  apply(await rename(TIDES, 'ebb'));
  for (const [name, text] of Object.entries(texts('ebb'))) expect(read(name)).toBe(text);
  expect(read('.agents/skills/ebb/SKILL.md')).toBe(skill('ebb') + own);
});

describe.skipIf(process.platform === 'win32')('symbolic links', () => {
  test.each([TIDES, '.claude/skills/tides/SKILL.md'])(
    'follow a rename in %s, and its undoing',
    async (opened) => {
      const { rename, linksIn, read } = await start(
        { [TIDES]: skill('tides'), 'README.md': '[a](.claude/skills/tides/SKILL.md)' },
        {
          '.claude/skills/tides': TO_TIDES,
          '.codex/skills/alias': '../../.claude/skills/tides',
          '~/.gemini/skills/tides': 'ROOT/.agents/skills/tides',
          'docs/tides.md': `../${TIDES}`,
        },
      );
      const links = () => linksIn('.claude/skills', '.codex/skills', '~/.gemini/skills', 'docs');
      const before = links();
      await rename(opened, 'cancelled');
      const edit = await rename(opened, 'ebb');
      expect(links()).toEqual(before);
      const undo = apply(edit);
      await eventually(links).toEqual([
        '.claude/skills/ebb ../../.agents/skills/ebb',
        '.codex/skills/alias ../../.claude/skills/ebb',
        '~/.gemini/skills/ebb ROOT/.agents/skills/ebb',
        'docs/tides.md ../.agents/skills/ebb/SKILL.md',
      ]);
      expect(read('README.md')).toBe('[a](.claude/skills/ebb/SKILL.md)');
      undo();
      await eventually(links).toEqual(before);
    },
  );

  test('and links out of a skill follow a quick fix that moves it', async () => {
    const deep = '.dsh/skills/sea/tides';
    const { ask, linksIn, read } = await start(
      { [`${deep}/SKILL.md`]: `${skill('tides')}[a](../../../../docs/a.md)`, 'docs/a.md': '' },
      { [`${deep}/docs`]: '../../../../docs', 'docs/tides': `../${deep}` },
    );
    const top = { line: 0, character: 0 };
    const [action] = await ask<CodeAction[]>('codeAction', `${deep}/SKILL.md`, {
      range: { start: top, end: top },
      context: { diagnostics: [] },
    });
    apply(action!.edit!);
    expect(read('.dsh/skills/tides/SKILL.md')).toContain('[a](../../../docs/a.md)');
    await eventually(() => linksIn('.dsh/skills/tides', 'docs')).toEqual([
      '.dsh/skills/tides/docs ../../../docs',
      'docs/tides ../.dsh/skills/tides',
    ]);
  });
});

test.each([
  '.dsh/skills/ebb/SKILL.md',
  '.dsh/skills/other/SKILL.md',
  '~/.agents/skills/ebb/SKILL.md',
])('a name that %s has is refused', async (other) => {
  const { rename } = await start({ [TIDES]: skill('tides'), [other]: skill('ebb') });
  await expect(rename(TIDES, 'ebb')).rejects.toThrow('There is a skill named “ebb” already.');
});

describe('a link that leads nowhere', () => {
  const dangling = { symlink: TO_TIDES };

  test.each([
    '.claude/skills/tides',
    '.claude/skills',
    '.codex/skills/sea/tides',
    '~/.claude/skills/tides',
  ])('gets a warning at %s', (link) => {
    const { all } = check({ [link]: dangling }, ['claude-code', 'codex']);
    expect(all).toMatchObject([
      { rule: 'skill/location', severity: 'warning', at: { path: inMemory(link) } },
    ]);
    expect(all[0]!.message).toContain(`leads to \`${TO_TIDES}\``);
  });

  test("is no finding among a skill's own files", () => {
    expect(
      check({ [TIDES]: skill('tides'), '.agents/skills/tides/x': { symlink: 'y' } }).all,
    ).toEqual([]);
  });

  test('shows in the editor beside an open skill', async () => {
    const open = '.claude/skills/ebb/SKILL.md';
    const session = await startSession({ [open]: skill('ebb'), '.claude/skills/tides': dangling });
    await session.open(open);
    await session.expectRules('.claude/skills/tides', ['skill/location']);
  });
});
