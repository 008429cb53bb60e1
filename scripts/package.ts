// Makes the .vsix. Its arguments go to `vsce package`.
import { execFileSync, spawnSync } from 'node:child_process';
import fs from 'node:fs';
import { createRequire } from 'node:module';
import { packagedReadme, repositoryOf } from './package/readme';

const README = '.cache/README.md';

const { stdout } = spawnSync('git', ['remote', '--verbose'], { encoding: 'utf8' });
const remotes = stdout?.match(/(?<=\t)\S+/g) ?? [];
const repository = repositoryOf(process.env.PREAMBLE_REPOSITORY, remotes);
console.log(
  repository
    ? `The README links to ${repository.href}.`
    : 'The README has no links or pictures. For those, set PREAMBLE_REPOSITORY to a web address.',
);
fs.mkdirSync('.cache', { recursive: true });
fs.writeFileSync(README, packagedReadme(fs.readFileSync('README.md', 'utf8'), repository));

const vsce = createRequire(import.meta.url).resolve('@vscode/vsce/vsce');
const flags = ['--no-dependencies', '--allow-missing-repository', '--no-rewrite-relative-links'];
execFileSync(
  process.execPath,
  [vsce, 'package', ...flags, '--readme-path', README, ...process.argv.slice(2)],
  { stdio: 'inherit' },
);
