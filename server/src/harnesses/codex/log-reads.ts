// Codex has no skill tool: a skill is loaded when a command prints its SKILL.md.
import * as paths from '../../files/paths';
import type { SkillLoad } from '../../model/log';
import { plainJson } from '../../plain-json';
import { filesPrintedBy, scriptOf, shellPath } from '../../syntax/shell';
import { fieldAt, listAt, pathOf, textAt } from '../kit/log-fields';

const SKILL_FILE = 'SKILL.md';
/** A `cmd` or a `workdir` in the script of an `exec` call. */
const SCRIPT_FIELD =
  /\b(cmd|command|workdir)["']?\s{0,9}:\s{0,9}(["'`])((?:\\.|(?!\2)[^\\]){0,4096})\2/gs;
const MENTION = /^<skill>\n<name>(.*)<\/name>\n<path>(.*)<\/path>/;
/** Codex leaves out the middle of a longer output. */
const LONGEST_WHOLE_OUTPUT = 8_000;

export class SkillReads {
  private readonly loads = new Map<string, SkillLoad>();
  /** Asked for in a call. Newer logs then say how each command ended. */
  private readonly asked = new Set<string>();

  constructor(private readonly cwd: string) {}

  acceptItem(item: unknown): void {
    for (const { command, folder } of commandsOf(item)) {
      const read = filesPrintedBy(command, paths.resolve(this.cwd, folder), SKILL_FILE);
      for (const path of read) this.asked.add(path);
    }
  }

  acceptEvent(event: unknown): void {
    const item = fieldAt(event, 'item') ?? event;
    if (!/^(?:CommandExecution|exec_command_end)$/.test(textAt(item, 'type') ?? '')) return;
    const folder = paths.resolve(this.cwd, pathOf(textAt(item, 'cwd') ?? '.'));
    const steps = listAt(item, 'parsed_cmd');
    const parsed = steps.flatMap((step) => {
      const path = textAt(step, 'type') === 'read' ? (textAt(step, 'path') ?? '') : '';
      return path.endsWith(SKILL_FILE) ? [shellPath(folder, path)] : [];
    });
    const printed = filesPrintedBy(scriptOf(fieldAt(item, 'command')), folder, SKILL_FILE);
    const output = textAt(item, 'aggregated_output') ?? '';
    const isAlone = steps.length === 1 && parsed.length === 1;
    const isFine = !fieldAt(item, 'exit_code') && textAt(item, 'status') !== 'declined';
    const isWhole = isAlone && /^cat [^-|][^|]*$/.test(scriptOf(fieldAt(item, 'command')));
    for (const path of new Set([...parsed, ...printed])) {
      this.asked.delete(path);
      // A later step may be what failed.
      if (!isFine && !/^---\r?$/m.test(output)) continue;
      const body = isWhole && output.length < LONGEST_WHOLE_OUTPUT ? output : undefined;
      this.loads.set(path, { path, body: body || undefined });
    }
  }

  /** The user wrote `$name`, and Codex sent the skill itself. */
  acceptMention(text: string): void {
    const [, name, path] = MENTION.exec(text) ?? [];
    if (name && path) this.loads.set(path, { name, path });
  }

  all(): SkillLoad[] {
    return [...[...this.asked].map((path) => ({ path })), ...this.loads.values()];
  }
}

function commandsOf(item: unknown): { command: string; folder?: string }[] {
  const type = textAt(item, 'type');
  if (type === 'custom_tool_call') {
    const script = textAt(item, 'name') === 'exec' ? (textAt(item, 'input') ?? '') : '';
    if (!script.includes('SKILL.md')) return [];
    const fields = [...script.matchAll(SCRIPT_FIELD)].map(([, key, , value = '']) => ({
      key,
      value: value.replace(/\\(.)/g, (_, escaped: string) => (escaped === 'n' ? '\n' : escaped)),
    }));
    const folder = fields.find(({ key }) => key === 'workdir')?.value;
    return fields.flatMap(({ key, value }) =>
      key === 'workdir' ? [] : { command: value, folder },
    );
  }
  if (type !== 'function_call' && type !== 'local_shell_call') return [];
  const input = plainJson(fieldAt(item, 'arguments') ?? fieldAt(item, 'action'));
  const command = scriptOf(fieldAt(input, 'cmd') ?? fieldAt(input, 'command'));
  const file = textAt(item, 'name') === 'read_file' && textAt(input, 'file_path');
  return [{ command: file ? `cat '${file}'` : command, folder: textAt(input, 'workdir') }];
}
