// Format 3 was not recorded. A log of the first format is rewritten as deepseek-ai/deepseek-harness does it
// in packages/session/session-format-v2-to-v3, and as snapshots/session/bash-tool-turn/session.v4.jsonl shows.
import { describe, expect, test } from 'vitest';
import { recordedRun, type LogRecord } from './support';

const PRESET = '~/.dsh/.agent-presets/ops/agent.cordis.yml';
const PERSONA =
  "[{ name: '@deepseek-ai/dsh-persona', config: { prefix: Ops., suffix: Last. } }, { name: '@deepseek-ai/dsh-agent-instructions', config: { maxBytes: 65536 } }, { name: '@deepseek-ai/dsh-skill-filesystem' }, { name: '@deepseek-ai/dsh-tool-skill' }]";
const ROW = `- insert: [{ id: preset-ops, name: '@deepseek-ai/dsh-agent-preset', config: { id: ops, plugins: ${PERSONA} } }]`;
const SYSTEM =
  'You are an AI agent powered by DeepSeek Harness.\n\nOps.\n\nGuidance.\n\nWeb.\n\nLast.';

function inFormat(version: number, records: LogRecord[]): LogRecord[] {
  return records.flatMap((record) => {
    if (record.type === 'session') return { ...record, version };
    if (record.type === 'request/header') {
      const message = { role: 'system', content: [{ type: 'text', text: SYSTEM }] };
      const header = { ...record.data.header, system: undefined };
      return [
        { type: 'system/message', data: { message } },
        { ...record, data: { header } },
      ];
    }
    if (record.type !== 'tool/result' || version < 4) return record;
    return { ...record, data: { message: { ...record.data.message.content[0], role: 'tool' } } };
  });
}

test.each([
  [3, PRESET, PERSONA, 'web'],
  [4, '~/.dsh/profiles/web/cordis.patch.yml', ROW, 'web'],
  [4, '~/.dsh/profiles/desktop/cordis.patch.yml', ROW, 'desktop'],
])(
  'a log in format %i is the last run, and is compared with %s',
  (version, file, text, profile) => {
    const run = recordedRun('dsh/web-preset-loaded');
    const name = `~/.dsh/sessions/repo/session-2/session.v${version}.jsonl`;
    run.write(file, text);
    run.install('~/.dsh/sessions/repo/session-1/session.jsonl', run.localRecords());
    run.install(name, inFormat(version, run.localRecords()), 1);
    run.install('~/.dsh/sessions/repo/session-2/session.jsonl', run.localRecords(), 2);
    const report = run.json(['verify']);
    expect(report).toMatchObject({ log: run.at(name), profile, preset: 'ops', differences: [] });
    expect(report.skills).toContainEqual(expect.objectContaining({ name: 'tides', loaded: true }));
    expect(report.unknown.join().includes('read from source')).toBe(version === 3);
    run.write(file, text.replace('Last.', 'Other.'));
    expect(run.json(['verify']).differences).toMatchObject([{ name: 'deployment:persona-suffix' }]);
  },
);

test('a failed load in format 4 is no load', async () => {
  const run = recordedRun('dsh/failed-load');
  expect(await run.skills(inFormat(4, run.records()))).toEqual(await run.skills());
});

test.each([
  ['headless-loaded', 'headless', '~/.dsh/cordis.patch.yml'],
  ['acp-listed', 'acp', '~/.dsh/profiles/acp/cordis.patch.yml'],
])('the current log %s is held to its own profile', async (name, profile, file) => {
  const run = recordedRun(`dsh/current-${name}`);
  expect(await run.report()).toMatchObject({ profile, differences: [] });
  run.write(file, '- id: system-prompt\n  config: { personaPrefix: Changed. }\n');
  expect((await run.report()).differences).toMatchObject([{ name: 'deployment:persona-prefix' }]);
});

test('a log of the Python package is held to the sdk profile', async () => {
  const run = recordedRun('dsh/current-acp-listed');
  const [header, ...rest] = run.records();
  const report = await run.report([{ ...header, id: `session-${'a'.repeat(32)}` }, ...rest]);
  expect(report).toMatchObject({ profile: 'sdk', differences: [] });
});

test('a catalog under `cordis` shows a build that lists the skills', async () => {
  const run = recordedRun('dsh/current-acp-listed');
  const [header, ...rest] = run.records();
  const report = await run.report([{ ...header, agentPreset: 'cordis' }, ...rest]);
  expect(report.differences.filter(({ channel }) => channel === 'skills')).toEqual([]);
});

// As in upstream's packages/core/system-prompt/README.md and snapshots/session/system-prompt-in-history.
describe('the shape that upstream writes next', () => {
  type Section = [name: string, order: number, text?: string];
  const SECTIONS: Section[] = [
    ['harness:identity', -1000, 'You are an AI agent powered by DeepSeek Harness.'],
    ['deployment:persona-prefix', 0, 'You are the tide keeper.'],
    ['tool:read', 1100, 'Filler.'],
    ['deployment:persona-suffix', 10_200, 'Mind the neaps.'],
  ];

  /** Each section follows a notice, and one without a text is retired. */
  function systemMessage(sections: Section[], reset?: boolean) {
    const texts = sections.flatMap(([, , text = '']) => ['A notice.', text]);
    const source = {
      kind: 'system-prompt',
      reset,
      sections: sections.map(([name, order, text], index) =>
        text === undefined
          ? { name, order, state: 'retired', noticeIndex: [index * 2] }
          : { name, order, state: 'active', contentIndex: index * 2 + 1 },
      ),
    };
    const content = texts.map((text) => ({ type: 'text', text }));
    return { type: 'system/message', data: { message: { role: 'system', content, source } } };
  }

  async function differences(...later: LogRecord[]) {
    const run = recordedRun('dsh/current-headless-loaded');
    const records = run.records().map((record) => {
      record.data?.source?.entries?.push({ name: 'dsh-doc', description: 'Filler.' });
      return record.type === 'system/message' ? systemMessage(SECTIONS) : record;
    });
    const report = await run.report([...records, ...later]);
    return report.differences.map(({ name }) => name);
  }

  test('has a trimmed block for each section, and lists `dsh-doc`', async () => {
    expect(await differences()).toEqual([]);
  });

  test('changes only the sections that a later message names', async () => {
    expect(await differences(systemMessage([['tool:bash', 1000, 'More.']]))).toEqual([]);
    for (const text of ['Other.', undefined]) {
      const later = systemMessage([['deployment:persona-suffix', 10_200, text]]);
      expect(await differences(later)).toEqual(['deployment:persona-suffix']);
    }
  });

  test('starts again at a reset', async () => {
    const later = systemMessage(SECTIONS.slice(0, 3), true);
    expect(await differences(later)).toEqual(['deployment:persona-suffix']);
  });
});
