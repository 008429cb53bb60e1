import { parse as parseJsonc } from 'jsonc-parser';
import { expect, test } from 'vitest';
import { parse as parseYaml } from 'yaml';
import { hookChangesOf } from '../../server/src/features/connect';
import { harnessById } from '../../server/src/harnesses';
import { at, memoryWorkspace } from '../support/workspace';

const MINE = '{ "matcher": "Bash", "hooks": [] }';

/** The settings after connecting or disconnecting. */
function changed(id: string, name: string, text: string, isWanted: boolean, folder = 'a') {
  const { files, workspace } = memoryWorkspace({ [name]: text });
  const setUp = {
    files,
    machine: workspace.settings.machine,
    script: at(`${folder}/preamble-hook.js`),
  };
  const change = hookChangesOf(setUp, harnessById(id)!, isWanted).find(
    ({ path }) => path === at(name),
  );
  return change ? change.text : text;
}

const gemini = (text: string, isWanted: boolean, folder?: string) =>
  changed('gemini', '~/.gemini/settings.json', text, isWanted, folder)!;
const dsh = (text: string, isWanted: boolean) =>
  changed('dsh', '~/.dsh/cordis.patch.yml', text, isWanted)!;
const asSaved = (texts: string[]) =>
  texts.flatMap((text) => [text, `\ufeff${text.replaceAll('\n', '\r\n')}`]);

test.each(
  asSaved([
    '{"theme":"dark"}',
    '{\n\t// 主题\n\t"theme": "dark" // Mine.\n}\n',
    '{\n    "theme": "dark",\n}\n',
    '{\n  "hooks": {\n    "BeforeTool": []\n  },\n  "theme": "dark"\n}\n',
    `{\n  "hooks": {\n    "AfterTool": [\n      ${MINE}\n    ]\n  },\n  "theme": "dark"\n}\n`,
  ]),
)('%j gets the hook, and comes back byte for byte', (text) => {
  const connected = gemini(text, true);
  const { theme, hooks } = parseJsonc(connected.replace('\ufeff', ''));
  expect([theme, hooks.AfterTool.at(-1).hooks[0].command]).toEqual([
    'dark',
    expect.stringContaining('preamble-hook.js'),
  ]);
  expect(/[^\r]\n/.test(connected) && text.includes('\r')).toBe(false);
  expect(gemini(connected, false)).toBe(text);
});

test('a hook from another place is replaced, and what the user added after it stays', () => {
  const settings = JSON.parse(gemini('{}', true));
  settings.hooks.AfterTool.push(JSON.parse(MINE));
  const moved = JSON.parse(gemini(JSON.stringify(settings, undefined, 2), true, 'elsewhere'));
  expect(moved.hooks.AfterTool).toMatchObject([
    JSON.parse(MINE),
    { hooks: [{ command: expect.stringContaining('elsewhere') }] },
  ]);
});

test.each(
  asSaved(['# Mine.\n[]\n', '- id: a\n  disabled: !!js x\n# End.\n', '  - id: a\n', '[{id: a}]\n']),
)('the patch %j gets the row, and comes back byte for byte', (text) => {
  const connected = dsh(text, true);
  expect(
    parseYaml(connected.replace('\ufeff', ''), { logLevel: 'error' }).at(-1).insert[0].id,
  ).toBe('preamble');
  expect(dsh(connected, false)).toBe(text);
});
