import MarkdownIt from 'markdown-it';
import { spawn } from 'node:child_process';
import fs from 'node:fs';
import path from 'node:path';
import { describe, expect, test } from 'vitest';
import { loads, mockModel } from './support/mock-model';
import { commitAll, gitIn } from './support/repository';
import { outcomeOf, sandbox } from './support/sandbox';

const GUIDE = 'docs/guide.md';
const TRAVEL = 'examples/travel-assistant/travel.system.md';
const CASES = 'examples/dsh-project/.dsh/skills/release/evals/eval_queries.json';
const MODULE = 'examples/agent/python/harbour_prompt.py';

type Sandbox = ReturnType<typeof sandbox>;

interface Expected {
  /** Text that its output must have. */
  prints: string;
  /** The file that holds that text, for a command that prints nothing. */
  to?: string;
  /** The error planted in the examples that makes it exit with 1. Without one, it exits with 0. */
  failsOn?: string;
  /** What to do first, such as the edits that the page asks the reader to make. */
  before?: (box: Sandbox) => void;
}

/** Every line of the sh fences in the README and the guide is a `cd`, or is here or in `NOT_RUN`. */
const COMMANDS: Record<string, Expected> = {
  'node dist/cli.js check examples': { prints: 'Add_Station', failsOn: 'skill/name-format' },
  'node dist/cli.js why examples/dsh-project/ingest/AGENTS.md': { prints: 'truncated' },
  'node dist/cli.js render examples/travel-assistant/travel.system.md --scope transport': {
    prints: 'You may book a refundable ticket of up to 400 EUR',
  },
  'preamble init': { prints: 'claude-code' },
  'preamble check': { prints: 'Add_Station', failsOn: 'skill/name-format' },
  'preamble unify': { prints: 'Its text goes into AGENTS.md.' },
  'preamble unify --write': { prints: '+- Use Node 20.' },
  'preamble unify --check': { prints: 'There is nothing to change.' },
  'preamble why dsh-project/.dsh/skills/backfill/SKILL.md': { prints: 'dropped' },
  'preamble test dsh-project --model MODEL --base-url http://localhost:11434/v1': {
    prints: '2 passed, 0 failed, 0 errors',
    before: ({ write }) => write(CASES, guideFence('json', 'should_trigger')),
  },
  'preamble render travel-assistant/travel.system.md --scope night': {
    prints: 'Book nothing until morning.',
    before: ({ read, write }) => {
      const scoped = read(TRAVEL).replace('scopes:\n', `$&  ${guideFence('yaml', 'night')}`);
      write(TRAVEL, `${scoped}\n${guideFence('md', 'scope=night')}`);
    },
  },
  'preamble why dsh-project/web': { prints: 'web/AGENTS.md' },
  'preamble render --harness dsh --cwd dsh-project --invoke release': { prints: 'checklist.md' },
  'preamble connect claude-code': { prints: 'preamble-hook.js' },
  'preamble check plugin': { prints: 'Checked 6 files' },
  'preamble why --cwd plugin': { prints: 'Claude Code' },
  'preamble cost --cwd plugin': { prints: 'As installed' },
  'preamble render --harness claude-code --cwd dsh-project --install plugin --channel skills': {
    prints: 'harbour:tide-times',
  },
  'preamble diff main --fail-on-loss': { prints: 'Newly lost: 0.' },
  'preamble generate agent/harbour.system.md --lang python --out agent/python/harbour_prompt.py': {
    prints: 'def render(',
    to: MODULE,
    before: ({ at }) => fs.rmSync(at(MODULE)),
  },
  'python3 agent/python/agent.py MODEL "Any news?" auditor': { prints: '"content": "Any news?"' },
  'preamble generate agent/harbour.system.md --lang python --out agent/python/harbour_prompt.py --check':
    { prints: 'def render(', to: MODULE },
};

/** The lines that are not run, each with its reason. */
const NOT_RUN: Record<string, string> = {
  'npm ci && npm start': 'It installs the packages and opens an editor.',
  'npm ci && npm test': 'It installs the packages and runs this test.',
  'preamble test dsh-project --via dsh': 'It needs a real agent. The recorder runs `--via`.',
};

const markdown = new MarkdownIt({ html: true });
const tokensOf = (page: string) => markdown.parse(fs.readFileSync(page, 'utf8'), {});

const fencesOf = (page: string, language: string) =>
  tokensOf(page)
    .filter(({ type, info }) => type === 'fence' && info === language)
    .map(({ content }) => content);

function guideFence(language: string, word: string) {
  const fences = fencesOf(GUIDE, language).filter((fence) => fence.includes(word));
  expect(fences, `the guide's ${language} fence with "${word}"`).toHaveLength(1);
  return fences[0]!;
}

/** The lines of a page's sh fences, without their comments. */
const commandsOf = (page: string) =>
  fencesOf(page, 'sh')
    .flatMap((fence) => fence.split('\n'))
    .map((line) => line.replace(/(^|\s)#.*/, '').trim())
    .filter(Boolean);

const folderOf = (command: string) => /^cd (\S+)$/.exec(command)?.[1];

/** A repository with the examples on `main`, where `preamble` and `dist/cli.js` are the build. */
function checkout() {
  const box = sandbox({ '.gitignore': '/dist\n' }, { git: false });
  fs.cpSync('examples', box.at('examples'), { recursive: true });
  fs.symlinkSync(path.resolve('dist'), box.at('dist'));
  commitAll(box.at('.'));
  gitIn(box.at('.'), 'branch', '-M', 'main');
  box.write('~/bin/preamble', `#!/bin/sh\nexec node '${box.at('dist/cli.js')}' "$@"\n`);
  fs.chmodSync(box.at('~/bin/preamble'), 0o755);
  return box;
}

describe('commands', () => {
  test('each one is either run or has a reason not to be', () => {
    const documented = new Set(['README.md', GUIDE].flatMap(commandsOf));
    expect([...documented].filter((command) => !folderOf(command)).sort()).toEqual(
      [...Object.keys(COMMANDS), ...Object.keys(NOT_RUN)].sort(),
    );
  });

  test.each([
    ['README.md', '.'],
    [GUIDE, 'examples'],
  ])('those of %s work in order, from %s', async (page, folder) => {
    const box = checkout();
    const { baseUrl } = await mockModel(({ text }) =>
      text.includes('Publish version') ? loads('release') : { text: 'Done.' },
    );
    const env = {
      HOME: box.at('~/'),
      PATH: [box.at('~/bin'), path.dirname(process.execPath), process.env.PATH].join(':'),
      LC_ALL: 'C',
      OPENAI_BASE_URL: baseUrl,
      ANTHROPIC_BASE_URL: baseUrl,
    };
    let cwd = box.at(folder);
    expect.hasAssertions();
    for (const command of commandsOf(page)) {
      cwd = path.resolve(cwd, folderOf(command) ?? '.');
      if (!(command in COMMANDS)) continue;
      const { prints, to, failsOn, before } = COMMANDS[command]!;
      before?.(box);
      const line = command.replace(/--base-url \S+/, `--base-url ${baseUrl}`);
      const child = spawn('sh', ['-c', line], { cwd, env });
      child.stdin.end();
      const { status, stdout, stderr } = await outcomeOf(child);
      const output = stdout + stderr;
      expect.soft(status, `${command}\n${output}`).toBe(failsOn ? 1 : 0);
      expect.soft(to ? box.read(to) : output, command).toContain(prints);
      if (failsOn) expect.soft(stdout, command).toContain(failsOn);
    }
  });

  test('every translation of the README has the same ones', () => {
    const readmes = fs.readdirSync('.').filter((name) => /^README\b.*\.md$/.test(name));
    for (const readme of readmes)
      expect(commandsOf(readme), readme).toEqual(commandsOf('README.md'));
  });
});

describe('links', () => {
  const pages = ['.', 'docs', 'docs/harnesses', 'examples'].flatMap((folder) =>
    fs
      .readdirSync(folder)
      .filter((name) => name.endsWith('.md'))
      .map((name) => path.join(folder, name)),
  );

  /** The anchors that GitHub gives a page's headings. */
  function anchorsOf(page: string) {
    const slugs = tokensOf(page)
      .filter((_, index, tokens) => tokens[index - 1]?.type === 'heading_open')
      .map(({ children }) => children!.map(({ content }) => content).join(''))
      .map((title) => title.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, ''))
      .map((title) => title.replaceAll(' ', '-'));
    return slugs.map((slug, index) => {
      const earlier = slugs.slice(0, index).filter((other) => other === slug).length;
      return earlier === 0 ? slug : `${slug}-${earlier}`;
    });
  }

  function resolves(page: string, link: string) {
    const [name, anchor] = link.split('#').map(decodeURIComponent);
    const target = name ? path.join(path.dirname(page), name) : page;
    return fs.existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
  }

  test.each(pages)('those of %s lead to a file and a heading', (page) => {
    const broken = tokensOf(page)
      .flatMap(({ children }) => children ?? [])
      .flatMap((token) => token.attrGet('href') ?? token.attrGet('src') ?? [])
      .filter((link) => !URL.canParse(link) && !resolves(page, link));
    expect(broken).toEqual([]);
  });
});
