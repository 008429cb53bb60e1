// What a connected harness runs after each edit. Most are to other files, so it loads nothing for those.
import fs from 'node:fs';
import path from 'node:path';

/** A regular expression for the paths of agent files, from the build. */
declare const AGENT_FILES: string;

const PATH_KEY = /^(?:file_?path|path)$/i;
const IN_PATCH = /^\*\*\* (?:(?:Add|Update|Delete) File|Move to): (.+)$/gm;

/** A tool names its file in an argument, or in a patch. Some harnesses give the arguments as JSON text. */
function pathsIn(input: unknown, key = ''): string[] {
  if (typeof input === 'object' && input)
    return Object.entries(input).flatMap(([name, value]) => pathsIn(value, name));
  if (typeof input !== 'string') return [];
  if (PATH_KEY.test(key)) return [input];
  if (key === '' && input.startsWith('{')) return pathsIn(JSON.parse(input));
  const isPatch = input.includes('*** Begin Patch');
  return isPatch ? [...input.matchAll(IN_PATCH)].map(([, name = '']) => name.trim()) : [];
}

function isInSkill(file: string): boolean {
  const folder = path.dirname(file);
  return folder !== file && (fs.existsSync(path.join(folder, 'SKILL.md')) || isInSkill(folder));
}

function isAgentFile(file: string): boolean {
  const isNamedSo = new RegExp(AGENT_FILES, 'i').test(file.replaceAll('\\', '/'));
  return isNamedSo || (/\.md$/i.test(file) && isInSkill(file));
}

const call = JSON.parse(fs.readFileSync(0, 'utf8')) as Record<string, unknown>;
const cwd = typeof call.cwd === 'string' ? call.cwd : process.cwd();
const edited = pathsIn(call.tool_input ?? call.toolArgs)
  .map((each) => path.resolve(cwd, each))
  .filter(isAgentFile);
if (edited.length > 0) {
  process.chdir(cwd);
  process.argv.splice(2, 0, 'after-edit');
  process.argv.push(...new Set(edited));
  void import('./launch');
}
