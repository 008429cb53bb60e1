// npm's `prepare`. A global install from git, as pre-commit does it, runs this without the build's tools.
import { execSync } from 'node:child_process';
import fs from 'node:fs';

const options = { stdio: 'inherit' };
if (!fs.existsSync('node_modules/tsx')) {
  execSync('npm ci --global=false --include=dev --ignore-scripts --no-audit --no-fund', options);
}
execSync('npm run build', options);
