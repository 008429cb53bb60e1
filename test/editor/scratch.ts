import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { writeSettings } from '../../scripts/editor/code-server';

const HOME_VARIABLES = /^(?:XDG_.*_HOME|(?:DSH|CODEX|CLAUDE|GEMINI|OPENCODE|HERMES|QWENPAW)_.*)$/;

/** Text by relative path. `null` is an empty folder. */
export type Tree = Record<string, string | null>;

export interface ScratchOptions {
  /** A folder to start the workspace from. Without one, it is an empty git repository. */
  copyOf?: string;
  files?: Tree;
  home?: Tree;
  settings?: object;
}

export function writeTree(root: string, tree: Tree) {
  for (const [name, text] of Object.entries(tree)) {
    const file = path.join(root, name);
    fs.mkdirSync(text === null ? file : path.dirname(file), { recursive: true });
    if (text !== null) fs.writeFileSync(file, text);
  }
}

/** A workspace, a home and an editor profile that a test may do anything to. */
export function createScratch({ copyOf, files = {}, home = {}, settings = {} }: ScratchOptions) {
  const root = fs.realpathSync.native(fs.mkdtempSync(path.join(os.tmpdir(), 'preamble-')));
  const places = {
    folder: path.join(root, copyOf ? path.basename(copyOf) : 'project'),
    home: path.join(root, 'home'),
    profile: path.join(root, 'profile'),
  };
  if (copyOf) fs.cpSync(copyOf, places.folder, { recursive: true, verbatimSymlinks: true });
  writeTree(places.folder, copyOf ? files : { '.git': null, ...files });
  writeTree(places.home, { '.': null, ...home });
  writeSettings(places.profile, { 'files.autoSave': 'off', ...settings });
  const inherited = Object.entries(process.env).filter(([name]) => !HOME_VARIABLES.test(name));
  return {
    ...places,
    root,
    env: { ...Object.fromEntries(inherited), HOME: places.home, USERPROFILE: places.home },
    remove: () => fs.rmSync(root, { recursive: true, force: true, maxRetries: 10 }),
  };
}

export type Scratch = ReturnType<typeof createScratch>;
