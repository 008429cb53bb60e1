// Inputs for the project's own parsers: a sound file with pieces of its syntax spliced in.
import fc from 'fast-check';
import assert from 'node:assert/strict';
import { markdownOf } from '../../server/src/syntax/markdown';
import { contentOfBytes, SourceFile } from '../../server/src/files/source-file';
import { HARNESSES } from '../../server/src/harnesses';
import type { MemoryEntry } from '../support/memory-disk';
import { memoryWorkspace } from '../support/workspace';
import { assertSound } from './invariants';
import { logProperty } from './log-target';

const TEXT = [
  '\n',
  '\r\n',
  '\r',
  '\n\n',
  ' ',
  '  ',
  '\t',
  '\ufeff',
  '\0',
  '\u202e',
  '\u0085',
  '\u2028',
  '潮',
  '😀',
  'é',
  'a',
  '1',
  '.',
  '\\',
];
const YAML = [
  '---',
  '---\n',
  '...',
  ': ',
  ':',
  '：',
  ' #',
  '"',
  "'",
  '|',
  '>-',
  '|2+',
  '- ',
  '? ',
  '[',
  ']',
  '{',
  '}',
  ',',
  '&a ',
  '*a',
  '!!js ',
  '<<: ',
  '\\u00',
  '\\n',
  'null',
  'true',
  '__proto__: ',
  'constructor',
];
const MARKDOWN = [
  '`',
  '```\n',
  '~~~',
  '    ',
  '> ',
  '<!--',
  '-->',
  '](',
  ')',
  '[a]: ',
  '#',
  '<<',
  '>>',
  '{{',
  '}}',
  '*',
];

function mutated(seeds: string[], pieces: string[]) {
  const piece = fc.oneof(
    { weight: 9, arbitrary: fc.constantFrom(...TEXT, ...pieces) },
    { weight: 1, arbitrary: fc.string({ unit: 'binary', maxLength: 3 }) },
  );
  const splice = fc.tuple(fc.nat(1000), fc.nat(6), fc.array(piece, { maxLength: 4 }));
  return fc
    .tuple(fc.constantFrom(...seeds), fc.array(splice, { maxLength: 8 }))
    .map(([seed, splices]) =>
      splices.reduce((text, [place, removed, added]) => {
        const at = Math.floor((place / 1000) * text.length);
        return text.slice(0, at) + added.join('') + text.slice(at + removed);
      }, seed),
    );
}

export const skillText = mutated(
  [
    '---\nname: tides\ndescription: Reads tables. Use when asked for tides.\nuser-invocable: true\n---\nSee [a](a.md).\n',
    '---\nname: "Tides"\ndescription: >-\n  读取潮汐表。\n  当用户询问潮汐时使用。\nmetadata:\n  a: [b, c]\n---\n',
    `\n--- \nname: 'Tides'\ndescription: Use for tides: ${'and more '.repeat(60)}\nwhen_to_use: "a \\"b\\""\n---\n<<a>>`,
  ],
  [...YAML, ...MARKDOWN, 'name: ', 'description: ', 'Use when ', 'paths: '],
);

export const instructionText = mutated(
  [
    '---\npaths: [a]\n---\n# Rules\nRead @a.md and @./b.md, not `@c.md`.\n<!-- note -->\n',
    'Top.\n<!-- heartbeat:start -->\nBeat @word.\n<!-- heartbeat:end -->\n</system-reminder>\n',
  ],
  [
    ...MARKDOWN,
    '---',
    '@',
    '@a.md',
    '@~/',
    '@../',
    '<!-- memory:start -->',
    '<!-- memory:end -->',
    '<!-- preamble-disable',
  ],
);

export const promptText = mutated(
  [
    '---\ninclude: [b*.md]\nvariables:\n  a: 1.10\n  b: {values: [x, y], default: x}\nscopes:\n  s: {variables: {a: 2}}\n  u: {extends: s}\n---\nHi <<a>>.\n<!-- section: x order=1 when=b:x -->\n<<tools.xml>>\n<!-- section: x scope=s complete -->\n\\<<b>>\n',
    '---\nplaceholders: mustache\nbudget: 9\ntools:\n  - {name: t, description: d, parameters: {type: object}}\ntoolOrder: [t]\n---\n<!-- context: c -->\n{{date}}\n',
  ],
  [...YAML, ...MARKDOWN, '<!-- section: ', 'scope=', 'order=', 'extends: u', '<<a>>'],
);

const yamlConfig = mutated(
  [
    'harnesses: [dsh]\nprompts: ["*.md"]\nrules: {skill/yaml: off}\nlimits: {instructions: 9}\noverrides:\n  - files: ["a/**"]\n',
    "- id: persona\n  name: '@deepseek-ai/dsh-persona'\n  config: {text: 'Be {{model}}.', complete: true}\n- id: agent-instructions\n  config: {maxBytes: 400}\n",
    "- id: system-prompt\n  config:\n    persona: |\n      Always {{cwd}}\n- insert:\n    - {id: a, group: true, disabled: !!js process.platform === 'win32', config: []}\n",
    'agent-presets: {default: ops}\ncontext_file_max_chars: 9\nskills: {disabled: [tides], external_dirs: [~/a]}\n',
  ],
  [...YAML, '{{', '}}', '-1', '1e9', '*', '/'],
);

const otherConfig = mutated(
  [
    'project_doc_max_bytes = 9\nproject_doc_fallback_filenames = ["a.md"]\n[features]\nomit_skill_descriptions = false\n[[skills.config]]\npath = "a"\nenabled = false\n',
    '{"claudeMdExcludes": ["**/a.md"], "context": {"fileName": ["a.md"]}, "instructions": ["*.md"], "skills": {"disabled": ["a"]},\n"system_prompt_files": ["a.md"], "permission": {"skill": {"t*": "deny"}}}',
  ],
  [...YAML, '=', '"""', '//', '/*', '-1', '""', '*'],
);

const markdownText = mutated(
  [
    'a `b` c\n\n```js\nd\n\ne\n```\nf `g\nh` i\n\n    j\n\n# k `l`\nm\n',
    '- a\n  ```\n  b\n\n  ```\n- c `d`\n\n1. e\n    ````\n    f\n    ````\n   g `h`\n> i\nj\n',
  ],
  [...MARKDOWN, '- ', '1. ', '  ```\n', '    ```\n', '``', '===\n', '\n<!--'],
);

function hasOrderedCode(text: string) {
  const file = new SourceFile('/a.md', contentOfBytes(Buffer.from(text)));
  const bounds = markdownOf(file).code.flatMap(({ start, end }) => [start, end]);
  const all = [0, ...bounds, file.text.length];
  assert.deepEqual(
    all,
    all.toSorted((a, b) => a - b),
  );
}

const NEIGHBOURS = {
  'a.md': 'A @b.md\n',
  'b.md': '<!-- section: x -->\nB @a.md\n',
  'AGENTS.md': 'Be brief.\n',
  'agent.json': '{}',
  'skill.json': '{"skills": {"tides": {"enabled": true}}}',
  '~/.codex/config.toml': '[features]\nomit_skill_descriptions = false\n',
};
const SKILL_ROOTS = ['.agents/skills', '.claude/skills', 'skills', '~/.hermes/skills'];

const READERS: Record<string, { text: fc.Arbitrary<string>; paths: string[] }> = {
  skill: { text: skillText, paths: SKILL_ROOTS.map((root) => `${root}/tides/SKILL.md`) },
  instructions: {
    text: instructionText,
    paths: ['AGENTS.md', 'CLAUDE.md', 'GEMINI.md', 'SOUL.md', '.claude/rules/a.md', '.hermes.md'],
  },
  prompt: { text: promptText, paths: ['a.system.md'] },
  'yaml-config': {
    text: yamlConfig,
    paths: [
      'preamble.yaml',
      '~/.dsh/cordis.patch.yml',
      '~/.dsh/settings.yaml',
      '~/.dsh/.agent-presets/ops/agent.cordis.yml',
      '~/.hermes/config.yaml',
    ],
  },
  'other-config': {
    text: otherConfig,
    paths: [
      '~/.codex/config.toml',
      '.claude/settings.json',
      '.gemini/settings.json',
      'opencode.json',
      'agent.json',
    ],
  },
};

/** Saves the text under each of a reader's paths, and has every harness read it. */
export function tryText(reader: string, text: string) {
  const entries: Record<string, MemoryEntry> = { ...NEIGHBOURS };
  for (const path of READERS[reader]!.paths) entries[path] = text;
  assertSound(memoryWorkspace(entries, { harnesses: HARNESSES.map(({ id }) => id) }).project);
}

export const TARGETS = {
  ...Object.fromEntries(
    Object.entries(READERS).map(([name, { text }]) => [
      name,
      fc.property(text, (each) => tryText(name, each)),
    ]),
  ),
  markdown: fc.property(markdownText, hasOrderedCode),
  log: logProperty,
} as Record<string, fc.IRawProperty<[unknown]>>;
