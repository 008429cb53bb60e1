// Longer sessions than the recorder makes: recorded logs, with later records written here.
import { describe, expect, test } from 'vitest';
import { recordedRun, type LogRecord } from './support';

const PRESET = '~/.dsh/.agent-presets/ops/agent.cordis.yml';

describe('dsh', () => {
  const message = (source: object, text: string) => ({
    type: 'user/message',
    data: { source, content: [{ type: 'text', text }] },
  });
  const update = (action: string, path: string, block: string) =>
    message(
      { kind: 'agent-instructions', changes: [{ action, path }] },
      `<system-reminder>\n${block}\n</system-reminder>`,
    );

  test('tells web with a preset from headless without', async () => {
    const web = await recordedRun('dsh/web-preset-loaded').report();
    expect(web).toMatchObject({ profile: 'web', preset: 'ops' });
    const run = recordedRun('dsh/headless-listed');
    run.write('preamble.yaml', 'dsh: {preset: ops}\n');
    expect(await run.report()).toMatchObject({
      profile: 'headless',
      preset: null,
      differences: [],
    });
  });

  test('a preset that was selected later replaces the first', async () => {
    const run = recordedRun('dsh/web-preset-loaded');
    const [header, ...rest] = run.records();
    const selected = { type: 'agent-preset/selected', data: { agentPreset: 'ops' } };
    const report = await run.report([{ ...header, agentPreset: 'standard' }, selected, ...rest]);
    expect(report).toMatchObject({ preset: 'ops', differences: [] });
  });

  test('an edited persona shows with its old text, and without the prose around it', async () => {
    const run = recordedRun('dsh/web-preset-loaded');
    run.write(PRESET, run.read(PRESET).replace('operator', 'pilot'));
    expect((await run.report()).differences).toMatchObject([
      {
        channel: 'system',
        path: run.at(PRESET),
        logged: 'You are the harbour operator in /workspace/repo/web.',
        current: 'You are the harbour pilot in /workspace/repo/web.',
      },
    ]);
  });

  test('another model in the persona is no difference', async () => {
    const run = recordedRun('dsh/headless-listed');
    const text = JSON.stringify(run.records()).replaceAll('deepseek-v4-flash', 'other-model');
    expect(await run.report(JSON.parse(text))).toMatchObject({
      model: 'other-model',
      differences: [],
    });
  });

  test('a preset that is gone would be refused', async () => {
    const run = recordedRun('dsh/web-preset-loaded');
    run.remove('~/.dsh/.agent-presets');
    const { differences } = await run.report();
    expect(differences.map((each) => each.message)).toEqual([
      expect.stringMatching(/^dsh would refuse.*ops/),
    ]);
  });

  test('files that were sent again, added or withdrawn count as last sent', async () => {
    const run = recordedRun('dsh/headless-listed');
    run.write('AGENTS.md', 'New.\n\nText.\n');
    run.write('web/api/AGENTS.md', 'Deep.\n');
    run.remove('web/AGENTS.md');
    const records = [
      ...run.records(),
      update(
        'replace',
        'AGENTS.md',
        'Updated instructions from: AGENTS.md\n\nFiller.\n\nNew.\n\nText.\n',
      ),
      update(
        'set',
        'web/api/AGENTS.md',
        'Additional instructions from: web/api/AGENTS.md\n\nFiller.\n\nDeep.\n',
      ),
      update('remove', 'web/AGENTS.md', 'Instructions removed: web/AGENTS.md\n\nFiller.'),
    ];
    expect(await run.differences(records)).toEqual([]);
    run.write('web/api/AGENTS.md', 'Deeper.\n');
    expect(await run.differences(records)).toEqual(['instructions web/api/AGENTS.md']);
  });

  test('a skill that the user or a script asked for is loaded', async () => {
    const run = recordedRun('dsh/headless-listed');
    const fromScript = {
      type: 'tool/code-dispatch',
      data: { name: 'skill', arguments: { name: 'tides' } },
    };
    const typed = message({ kind: 'skill-invocation', name: 'currents' }, 'Filler.');
    expect(await run.skills([...run.records(), fromScript, typed])).toEqual([
      'currents true true',
      'tides true true',
    ]);
  });

  test('an unknown format version is refused', async () => {
    const run = recordedRun('dsh/headless-listed');
    const [header, ...rest] = run.records();
    await expect(run.report([{ ...header, version: 7 }, ...rest])).rejects.toThrow(
      /format version 7/,
    );
  });
});

describe('Codex', () => {
  const item = (payload: object) => ({ type: 'response_item', payload });
  const said = (text: string, kind = 'agents_md.instructions') =>
    item({
      type: 'message',
      role: 'user',
      content: [{ text }],
      internal_chat_message_metadata_passthrough: { content_item_kinds: [kind] },
    });
  const block = (body: string) =>
    `# AGENTS.md instructions for /workspace/repo/web\n\n<INSTRUCTIONS>\n${body}\n</INSTRUCTIONS>`;
  const TIDES = '/workspace/repo/.agents/skills/tides/SKILL.md';

  test.each([
    [`sed -n '1,200p' ${TIDES}`, true],
    ['cd ../.agents/skills/tides && cat SKILL.md | head', true],
    [`cat notes.txt "${TIDES}"`, true],
    [`ls -l ${TIDES}`, false],
    [`git add ${TIDES}`, false],
    [`sed -i s/a/b/ ${TIDES}`, false],
    [`cat > ${TIDES}`, false],
    ['cat ../vendor/tides/SKILL.md', false],
  ])('`%s` is a load: %s', async (cmd, isLoad) => {
    const run = recordedRun('codex/listed');
    for (const call of [
      { type: 'function_call', name: 'exec_command', arguments: JSON.stringify({ cmd }) },
      {
        type: 'function_call',
        name: 'shell',
        arguments: JSON.stringify({ command: ['bash', '-lc', cmd] }),
      },
      {
        type: 'custom_tool_call',
        name: 'exec',
        input: `await tools.exec_command({cmd: ${JSON.stringify(cmd)}})`,
      },
    ]) {
      expect(await run.skills([...run.records(), item(call)])).toContain(`tides true ${isLoad}`);
    }
  });

  test('a read that failed is no load', async () => {
    const run = recordedRun('codex/loaded');
    const records = run.records();
    const { payload } = records.find((record) => record.payload.item?.type === 'CommandExecution');
    Object.assign(payload.item, { exit_code: 1, aggregated_output: 'No such file\n' });
    expect(await run.skills(records)).toContain('tides true false');
  });

  test('a skill that the user named is loaded', async () => {
    const run = recordedRun('codex/listed');
    const mention = said(
      `<skill>\n<name>tides</name>\n<path>${TIDES}</path>\nText.\n</skill>`,
      'skill',
    );
    expect(await run.skills([...run.records(), mention])).toContain('tides true true');
  });

  test('a resumed session counts by the block that it was sent last', async () => {
    const run = recordedRun('codex/listed');
    run.write('AGENTS.md', 'New.\n');
    const body = 'Answer briefly.\n\n--- project-doc ---\n\nNew.\n\n\nKeep components small.\n';
    const again = said(block(`These AGENTS.md instructions replace the others.\n\n${body}`));
    expect(await run.differences([...run.records(), again])).toEqual([]);
  });

  test('a session that was resumed in another folder is compared from there', async () => {
    const run = recordedRun('codex/listed');
    const body = `Answer briefly.\n\n--- project-doc ---\n\n${run.read('AGENTS.md')}`;
    const turn = { type: 'turn_context', payload: { cwd: '/workspace/repo' } };
    const report = await run.report([...run.records(), said(block(body)), turn], run.at('.'));
    expect(report).toMatchObject({ loggedCwd: '/workspace/repo', differences: [] });
  });

  test('what the user typed is never taken for instructions', async () => {
    const run = recordedRun('codex/listed');
    expect(
      await run.differences([...run.records(), said(block('A secret.'), 'user.text')]),
    ).toEqual([]);
  });

  test('the text of a deleted file has no name', async () => {
    const run = recordedRun('codex/listed');
    run.remove('AGENTS.md');
    expect((await run.report()).differences).toMatchObject([
      { path: null, logged: expect.stringMatching(/^# Harbour[^]*测试。\n$/) },
    ]);
  });
});

describe('Claude Code', () => {
  const attached = (attachment: object, rest = {}) => ({ type: 'attachment', attachment, ...rest });
  const user = (content: unknown, rest = {}) => ({ type: 'user', message: { content }, ...rest });
  const listingOf = (records: LogRecord[]) =>
    records.find((record) => record.attachment?.type === 'skill_listing').attachment;

  test('an older version leaves unknown what it does not log', async () => {
    const run = recordedRun('claude-code/loaded');
    const records = run.records().filter(({ type }) => type !== 'attachment');
    const report = await run.report(records.map((record) => ({ ...record, version: '2.0.1' })));
    expect(report).toMatchObject({ differences: [], instructionFiles: null });
    expect(report.unknown).toHaveLength(4);
    expect(await run.skills(records)).toEqual(['currents null false', 'tides null true']);
  });

  test('a slash command is a load only if the skill follows', async () => {
    const run = recordedRun('claude-code/listed');
    const typed = (name: string) =>
      user(`<command-message>${name}</command-message>\n<command-name>/${name}</command-name>`);
    const body =
      'Base directory for this skill: /workspace/repo/.claude/skills/tides\n\nLook the port up in the tide table.\n\nARGUMENTS: Brest';
    const records = [
      ...run.records(),
      typed('currents'),
      typed('tides'),
      user([{ text: body }], { isMeta: true }),
    ];
    expect(await run.skills(records)).toEqual(['currents true false', 'tides true true']);
    expect(await run.differences(records)).toEqual([]);
  });

  test("a sub-agent's text, a plugin, memory and what arrives later are no differences", async () => {
    const run = recordedRun('claude-code/listed');
    run.write('web/api/CLAUDE.md', 'Deep.\n');
    const nested = {
      path: '/workspace/repo/web/api/CLAUDE.md',
      type: 'Project',
      content: 'Deep.\n',
    };
    const later = [
      attached(
        { type: 'skill_listing', isInitial: true, names: [], content: '' },
        { isSidechain: true },
      ),
      attached({
        type: 'skill_listing',
        names: ['kit:lint', 'deep'],
        content: '- kit:lint: A.\n- deep: B.',
      }),
      attached({
        type: 'instructions',
        files: [{ path: '/m/MEMORY.md', type: 'AutoMem', content: 'A.' }],
      }),
      attached({ type: 'nested_memory', content: nested }),
    ];
    const report = await run.report([...run.records(), ...later]);
    expect(report.differences).toEqual([]);
    expect(report.skills.map(({ name }) => name)).toEqual(['currents', 'tides', 'deep']);
    expect(report.instructionFiles?.at(-1)).toMatchObject({
      path: run.at('web/api/CLAUDE.md'),
      isLate: true,
    });
  });

  test('after a compaction, the files count as they were sent again', async () => {
    const run = recordedRun('claude-code/listed');
    run.remove('web/CLAUDE.md');
    const sent = run.records().find((record) => record.attachment?.type === 'instructions');
    const again = attached({ type: 'instructions', files: sent.attachment.files.slice(0, 2) });
    expect(await run.differences()).toEqual(['instructions web/CLAUDE.md']);
    const boundary = { type: 'system', subtype: 'compact_boundary' };
    expect(await run.differences([...run.records(), boundary, again])).toEqual([]);
  });

  test('a description that the budget took is no difference', async () => {
    const run = recordedRun('claude-code/listed');
    const records = run.records();
    const listing = listingOf(records);
    listing.content = listing.content.replace(/^- tides: .*/m, '- tides');
    expect(await run.differences(records)).toEqual([]);
  });
});
