// Formats 3 and 4 were not recorded. A recorded log is rewritten as deepseek-ai/deepseek-harness does it
// in packages/session/session-format-v2-to-v3, and as snapshots/session/bash-tool-turn/session.v4.jsonl shows.
import { expect, test } from 'vitest';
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
    expect(report.unknown).toContainEqual(expect.stringContaining('read from source'));
    run.write(file, text.replace('Last.', 'Other.'));
    expect(run.json(['verify']).differences).toMatchObject([{ name: 'deployment:persona-suffix' }]);
  },
);

test('a failed load in format 4 is no load', async () => {
  const run = recordedRun('dsh/failed-load');
  expect(await run.skills(inFormat(4, run.records()))).toEqual(await run.skills());
});
