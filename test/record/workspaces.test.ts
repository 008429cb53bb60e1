import { existsSync, readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DRIVERS } from '../../scripts/record/drivers';
import { outsideInterfaces } from '../../scripts/record/isolation';
import { inWorkspace } from '../../scripts/record/probe';
import { randomProbe } from '../../scripts/record/random/workspace';

describe.each(DRIVERS.map(({ id }) => id))('random workspaces for %s', (harness) => {
  const probes = Array.from({ length: 50 }, (_, index) => randomProbe(harness, index + 1));

  it('depend on the seed alone', () => {
    expect(randomProbe(harness, 7)).toEqual(probes[6]);
    expect(new Set(probes.map((probe) => JSON.stringify(probe))).size).toBe(50);
  });

  it('hold every kind of awkward file', () => {
    const all = JSON.stringify(probes);
    const kinds = ['"symlink"', '"base64"', '"repeat"', '\\r\\n', '\ufeff', '潮', '@docs/', '<!--'];
    expect(kinds.filter((kind) => !all.includes(kind))).toEqual([]);
  });

  it('can be laid out', async () => {
    for (const probe of probes.slice(0, 8)) {
      expect(await inWorkspace(probe, async ({ cwd }) => existsSync(cwd))).toBe(true);
    }
  });
});

// QwenPaw works in a workspace of its home, and in no project.
it.each(DRIVERS.map(({ id }) => id).filter((id) => id !== 'qwenpaw'))(
  'random workspaces for %s put the project beside the home, in it and at it, with git and without',
  (harness) => {
    const probes = Array.from({ length: 50 }, (_, index) => randomProbe(harness, index + 1));
    const layouts = probes.map(({ cwd, files }) => {
      const repo = /^(?:repo|home\/(?:code\/)?repo|home)/.exec(cwd)[0];
      return `${repo.replace('/code', '')} ${`${repo}/.git/HEAD` in files}`;
    });
    expect(new Set(layouts).size).toBe(6);
  },
);

describe('a workspace', () => {
  it('has its root filled in, and is gone afterwards', async () => {
    const probe = { harness: 'codex', files: { 'a/b': { repeat: '{ROOT};', times: 2 } } };
    const [root, text] = await inWorkspace(probe, async ({ root }) => [
      root,
      readFileSync(`${root}/a/b`, 'utf8'),
    ]);
    expect(text).toBe(`${root};${root};`);
    expect(existsSync(root)).toBe(false);
  });

  it.each([{ files: { '../x': null } }, { cwd: '..' }, { env: { CODEX_HOME: '/elsewhere' } }])(
    'refuses %j, which leaves it',
    async (part) => {
      const probe = { harness: 'codex', files: {}, ...part };
      await expect(inWorkspace(probe, async () => {})).rejects.toThrow('leaves the workspace');
    },
  );
});

it('tells a namespace with loopback alone from one with a way out', () => {
  const loopback = 'Inter-| Receive\n face |bytes\n    lo: 0 0\n';
  expect(outsideInterfaces(loopback)).toEqual([]);
  expect(outsideInterfaces(`${loopback}  eth0: 9 9\nwlp0s20f3: 1 1\n`)).toEqual([
    'eth0',
    'wlp0s20f3',
  ]);
});
