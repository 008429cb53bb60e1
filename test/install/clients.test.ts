// The real pre-commit and Neovim, set up as the docs say.
import fs from 'node:fs';
import path from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { createScratch, writeTree } from '../editor/scratch';
import { REPOSITORY } from '../editor/workbench';
import { PROJECT, shell, succeed } from './support';

const SKILL = '.dsh/skills/tide-chart/SKILL.md';

function scratchProject() {
  const scratch = createScratch({ files: PROJECT });
  onTestFinished(scratch.remove);
  return scratch;
}

function blockOf(page: string, opening: string) {
  const blocks = fs.readFileSync(path.join(REPOSITORY, 'docs', page), 'utf8').split(/^```.*\n/m);
  return blocks.find((block) => block.startsWith(opening))!;
}

// This installs the last commit, not the working tree.
test('the pre-commit hook installs, fixes and then passes', async () => {
  const { root, folder } = scratchProject();
  const commit = (await succeed('git rev-parse HEAD', REPOSITORY)).trim();
  const config = blockOf('ci.md', 'repos:').replace('URL', REPOSITORY).replace('REF', commit);
  writeTree(folder, { '.pre-commit-config.yaml': config });
  await succeed('git init && git add .', folder);
  const env = { ...process.env, PRE_COMMIT_HOME: path.join(root, 'hooks') };
  const first = await shell('pre-commit run --all-files', folder, env);
  expect(first.stdout + first.stderr).toContain('files were modified by this hook');
  expect(fs.readFileSync(path.join(folder, SKILL), 'utf8')).toContain('name: tide-chart\n');
  await succeed('pre-commit run --all-files', folder, env);
});

test('Neovim shows a finding, and fixes it on save', async () => {
  const { root, folder, env } = scratchProject();
  writeTree(root, {
    'init.lua': blockOf('other-editors.md', 'vim.lsp.config'),
    'bin/preamble': `#!/bin/sh\nexec node "${REPOSITORY}/dist/cli.js" "$@"\n`,
    'drive.lua': `
      local function codes()
        return table.concat(vim.tbl_map(function(each) return each.code end, vim.diagnostic.get(0)), ',')
      end
      vim.wait(120000, function() return codes() ~= '' end)
      io.stdout:write('[' .. codes() .. ']')
      vim.cmd.write()
      vim.wait(120000, function() return codes() == '' end)
      io.stdout:write('[' .. codes() .. ']')
      vim.cmd('quit!')`,
  });
  fs.chmodSync(path.join(root, 'bin/preamble'), 0o755);
  const PATH = [path.join(root, 'bin'), process.env.PATH].join(path.delimiter);
  const command = `nvim --headless -n -u ../init.lua ${SKILL} -c "luafile ../drive.lua" -c cquit`;
  expect(await succeed(command, folder, { ...env, PATH })).toBe('[skill/name-format][]');
  expect(fs.readFileSync(path.join(folder, SKILL), 'utf8')).toContain('name: tide-chart\n');
});
