import { describe, expect, test } from 'vitest';
import { Choices, type Wish } from '../../client/src/panel/choices';
import { Preview, setupFor } from '../../server/src/features/preview';
import { at, memoryWorkspace, ROOT, skill } from '../support/workspace';
import { TRAVEL } from '../features/preview/support';

const PRESET = '~/.dsh/.agent-presets/ops/agent.cordis.yml';
const FILES = {
  'preamble.yaml': 'harnesses: [dsh, codex, claude-code]\n',
  'AGENTS.md': 'Root.\n',
  'CLAUDE.md': 'Claude.\n',
  'README.md': '# Read me\n',
  'web/AGENTS.md': 'Web.\n',
  'api/AGENTS.md': 'Api.\n',
  '.claude/skills/tides/SKILL.md': skill('tides'),
  '.claude/skills/winds/SKILL.md': skill('winds'),
  '.claude/agents/audit.md': skill('audit'),
  '.claude/agents/review.md': skill('review'),
  'a.system.md': TRAVEL,
  'b.system.md': '---\ninclude: [tone.md]\nscopes: {night: }\n---\nHello.\n',
  'tone.md': 'Be kind.\n',
  'other/.git': null,
  'other/AGENTS.md': 'Other.\n',
  'other/README.md': '# Other\n',
  [PRESET]: '[]\n',
};

/** The panel's host, on a store that outlives it as the workspace's state does. */
function host(stored?: object) {
  const { workspace } = memoryWorkspace(FILES);
  let json = JSON.stringify(stored ?? {});
  const memento = {
    get: () => JSON.parse(json),
    update: async (_: string, value: unknown) => void (json = JSON.stringify(value)),
  };
  const load = () => new Choices(memento, async (params) => setupFor(workspace, params));
  let choices = load();
  const header = () => new Preview(workspace, { setup: choices.setup!, bodies: [] }).update.header;
  async function settle(wish: Wish) {
    await choices.upgrade();
    const setup = await choices.setupFor(wish);
    if (setup) choices.show(setup, wish.mustShow);
    return header().label;
  }
  const changeOf = (id: string, label: string) =>
    header()
      .pickers.find((picker) => picker.id === id)!
      .choices.find((choice) => choice.label === label)!.change;
  return {
    header,
    changeOf,
    choices: () => choices,
    reload: () => void (choices = load()),
    open: (path: string, wish?: Partial<Wish>) =>
      settle({ path: at(path), isAsked: false, ...wish }),
    pick: (id: string, label: string) => settle(choices.pick(changeOf(id, label))!),
  };
}

describe("a project's picks", () => {
  test('a preset outlives other files, harnesses, profiles and a reload', async () => {
    const { open, pick, reload } = host();
    await open('AGENTS.md');
    await pick('preset', 'ptc');
    expect(await open('web/AGENTS.md')).toBe('dsh · web · ptc · web');
    expect(await pick('harness', 'Codex')).toBe('Codex · web');
    expect(await pick('harness', 'dsh')).toBe('dsh · web · ptc · web');
    expect(await pick('profile', 'headless')).toBe('dsh · headless · web');
    expect(await pick('profile', 'web')).toBe('dsh · web · ptc · web');
    await open('a.system.md');
    reload();
    expect(await open('api/AGENTS.md')).toBe('dsh · web · ptc · api');
  });

  test('a preset is not passed to a profile that has none', async () => {
    const { open, pick, choices } = host();
    await open('AGENTS.md');
    await pick('preset', 'ptc');
    await pick('profile', 'headless');
    expect(choices().setup?.options).toEqual({ profile: 'headless' });
  });

  test('a harness and a folder stay, though they do not read the file', async () => {
    const { open, pick, reload } = host();
    await open('web/AGENTS.md');
    await pick('harness', 'Claude Code');
    await pick('cwd', 'api');
    reload();
    expect(await open('web/AGENTS.md')).toBe('Claude Code · api');
    expect(await open('a.system.md')).toBe('a.system.md');
    expect(await open('AGENTS.md')).toBe('Claude Code · api');
  });

  test('they stay in their project', async () => {
    const { open, pick, choices } = host();
    await open('AGENTS.md');
    await pick('preset', 'ptc');
    await pick('cwd', 'web');
    choices().setVariable('model', 'large');
    choices().exportFields = { format: 'openai', model: 'small' };
    expect(await open('other/AGENTS.md')).toBe('dsh · web · standard');
    expect(choices().setup?.variables).toBeUndefined();
    expect(choices().exportFields).toEqual({ format: 'text' });
    expect(await open('AGENTS.md')).toBe('dsh · web · ptc · web');
    expect(choices().setup?.variables).toEqual({ model: 'large' });
    expect(choices().exportFields).toEqual({ format: 'openai', model: 'small' });
  });

  test('on request, only those that keep the file out give way', async () => {
    const { open, pick, header } = host();
    await open('AGENTS.md');
    await pick('preset', 'ptc');
    await pick('cwd', 'web');
    expect(await open('api/AGENTS.md')).toBe('dsh · web · ptc · web');
    expect(header().headline).toMatchObject({ status: 'unseen', canShow: true });
    expect(await open('api/AGENTS.md', { mustShow: true })).toBe('dsh · web · ptc · api');
    expect(await open('web/AGENTS.md')).toBe('dsh · web · ptc · web');

    await pick('harness', 'Codex');
    await open('.claude/skills/tides/SKILL.md');
    expect(await open('.claude/skills/tides/SKILL.md', { mustShow: true })).toBe('Claude Code');
    expect(header().headline).toMatchObject({ status: 'loaded', canShow: false });
  });

  test("another preset's file says that it is not in the prompt", async () => {
    const { open, pick, header } = host();
    await open('AGENTS.md');
    await pick('preset', 'ptc');
    expect(await open(PRESET)).toBe('dsh · web · ptc');
    expect(header().headline).toMatchObject({ canShow: true });
    expect(await open(PRESET, { mustShow: true })).toBe('dsh · web · ops');
  });

  test('a comparison uses them, and changes none', async () => {
    const { open, pick, choices, changeOf } = host();
    await open('AGENTS.md');
    await pick('preset', 'ptc');
    await pick('harness', 'Codex');
    const variant = await choices().variant(changeOf('harness', 'dsh'));
    expect(variant).toMatchObject({ harness: 'dsh', options: { preset: 'ptc' } });
    expect(await open('web/AGENTS.md')).toBe('Codex · web');
  });
});

test("a prompt file's scope and values outlive other files, harnesses and a reload", async () => {
  const { open, pick, reload, choices } = host();
  await open('a.system.md');
  await pick('scope', 'transport');
  choices().setVariable('persona', '');
  expect(await open('tone.md')).toBe('b.system.md');
  await pick('scope', 'night');
  expect(await pick('harness', 'Codex')).toBe('Codex');
  expect(await pick('harness', 'b.system.md')).toBe('b.system.md · night');
  reload();
  expect(await open('a.system.md')).toBe('a.system.md · transport');
  expect(choices().setup?.variables).toEqual({ persona: '' });
});

test("a skill's arguments are its own", async () => {
  const { open, reload, choices } = host({
    variables: { [`claude-code ${ROOT}`]: { ARGUMENTS: 'old' } },
  });
  await open('.claude/skills/tides/SKILL.md');
  expect(choices().setup?.variables?.ARGUMENTS).toBeUndefined();
  choices().setVariable('ARGUMENTS', 'Dover');
  await open('.claude/skills/winds/SKILL.md');
  expect(choices().setup?.variables?.ARGUMENTS).toBeUndefined();
  choices().setVariable('ARGUMENTS', 'north');
  reload();
  await open('.claude/skills/tides/SKILL.md');
  expect(choices().setup?.variables).toEqual({ ARGUMENTS: 'Dover' });
});

test("a subagent's file opens on that subagent, whichever was picked there before", async () => {
  const { open, pick } = host();
  expect(await open('.claude/agents/review.md')).toBe('Claude Code · review');
  expect(await pick('step', 'starts audit')).toBe('Claude Code · audit');
  await open('CLAUDE.md');
  expect(await open('.claude/agents/review.md')).toBe('Claude Code · review');
  expect(await pick('cwd', 'web')).toBe('Claude Code · web · review');
});

test('a tab that is asked for with a README active shows its project', async () => {
  const { open, pick, choices } = host();
  const wish = { isAsked: true, wantsProject: true };
  expect(await open('README.md', wish)).toBe('dsh · web · standard');
  await open('web/AGENTS.md');
  await pick('harness', 'Codex');
  expect(await open('README.md', wish)).toBe('Codex · web');
  await open('other/README.md', wish);
  expect(choices().setup).toMatchObject({ root: at('other'), harness: 'codex', options: {} });
});

describe('what version 0.1 stored', () => {
  const variables = { dsh: { model: 'large' }, [at('a.system.md')]: { city: 'Oslo' } };

  test('a harness, with its preset and values', async () => {
    const setup = {
      path: at('AGENTS.md'),
      harness: 'dsh',
      cwd: at('web'),
      options: { preset: 'ptc' },
    };
    const { open, choices } = host({ setup, variables, isPinned: true });
    expect(choices().isPinned).toBe(true);
    expect(await open('AGENTS.md')).toBe('dsh · web · ptc · web');
    await open('a.system.md');
    expect(choices().setup?.variables).toEqual({ city: 'Oslo' });
    expect(await open('api/AGENTS.md')).toBe('dsh · web · ptc · api');
    expect(choices().setup?.variables).toEqual({ model: 'large' });
  });

  test('a prompt file, with its scope', async () => {
    const file = at('a.system.md');
    const setup = {
      path: file,
      harness: 'prompt',
      cwd: ROOT,
      options: { file, scope: 'transport' },
    };
    const { open } = host({ setup, variables });
    await open('AGENTS.md');
    expect(await open('a.system.md')).toBe('a.system.md · transport');
  });
});
