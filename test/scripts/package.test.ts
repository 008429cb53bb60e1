import fs from 'node:fs';
import { expect, test } from 'vitest';
import { packagedReadme, repositoryOf } from '../../scripts/package/readme';

const ADDRESS = 'https://github.com/owner/name';

test.each([
  `${ADDRESS}.git`,
  `${ADDRESS}/`,
  'https://user:token@github.com/owner/name.git?access_token=token',
  'git@github.com:owner/name.git',
  'ssh://git@github.com:22/owner/name',
])('%s gives its web address and nothing else', (remote) => {
  expect(repositoryOf(undefined, ['/srv/name', remote])?.href).toBe(ADDRESS);
  expect(repositoryOf(remote, [])?.href).toBe(ADDRESS);
});

test.each(['/srv/name.git', '../name', 'C:\\name', 'file:///srv/name'])('%s is none', (path) => {
  expect([repositoryOf(undefined, [path]), repositoryOf(path, [])]).toEqual([undefined, undefined]);
});

test('another host is taken only when it is given', () => {
  const own = 'https://git.example.invalid/owner/name';
  expect([repositoryOf(undefined, [own]), repositoryOf(own, [ADDRESS])?.href]).toEqual([
    undefined,
    own,
  ]);
});

test('the packaged README has no relative link, with an address or without', () => {
  const readme = fs.readFileSync('README.md', 'utf8');
  const targetsIn = (text: string) => text.match(/(?<=\]\()[^)#][^)]*/g) ?? [];
  expect(targetsIn(packagedReadme(readme, undefined))).toEqual([]);
  const linked = targetsIn(packagedReadme(readme, new URL(ADDRESS)));
  expect(linked).toHaveLength(targetsIn(readme).length);
  for (const target of linked) {
    const [, kind, path = ''] =
      /^https:\/\/github\.com\/owner\/name\/(\w+)\/HEAD\/([^#]+)/.exec(target) ?? [];
    expect([kind, fs.existsSync(path)], target).toEqual([
      /\.(png|gif)$/.test(path) ? 'raw' : 'blob',
      true,
    ]);
  }
});
