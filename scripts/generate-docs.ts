// Writes the files that follow from the rules and harnesses. A test fails when they are stale.
import fs from 'node:fs';
import { generatedFiles } from './docs/generated';

void generatedFiles().then((files) => files.forEach((text, path) => fs.writeFileSync(path, text)));
