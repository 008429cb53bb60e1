#!/usr/bin/env node
// Starts the command from V8's cached bytecode, since compiling would be half of a short run.
// V8 passes over a cache that another version of Node made.
import fs from 'node:fs';
import path from 'node:path';
import vm from 'node:vm';

/** The bundles that have run, by the file of their cache. The build writes those files. */
export const scripts = new Map<string, vm.Script>();

function load(bundle: string): unknown {
  const filename = path.join(__dirname, bundle);
  const cache = `${filename}.cache`;
  const source = `(function (module, exports, require, __dirname) {${fs.readFileSync(filename, 'utf8')}\n})`;
  const cachedData = fs.existsSync(cache) ? fs.readFileSync(cache) : undefined;
  const script = new vm.Script(source, { filename, cachedData });
  scripts.set(cache, script);
  const loaded = { exports: {}, require: requireFromBundle };
  script.runInThisContext()(loaded, loaded.exports, requireFromBundle, __dirname);
  return loaded.exports;
}

function requireFromBundle(id: string): unknown {
  return id.startsWith('./lib/') ? load(id) : module.require(id);
}

load('./lib/command.js');
