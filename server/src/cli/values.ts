// What the caller gives a prompt: `--var`, `--vars` and `--tools`.
import fs from 'node:fs';
import type { Files } from '../files/files';
import { contentOfBytes, SourceFile } from '../files/source-file';
import { t, type Message } from '../i18n';
import { describeFault } from '../model/unreadable';
import { notAValue, type Value } from '../model/values';
import { fieldsOf, type DataNode } from '../syntax/data';
import { parseJson } from '../syntax/json';
import { parseYaml } from '../syntax/yaml';
import { absolute } from './places';
import { UsageError } from './terminal';

export interface ValueFlags {
  readonly var?: readonly string[];
  readonly vars?: string;
  readonly tools?: string;
}

export function fileNamed(files: Files, typed: string): SourceFile {
  const file = files.read(absolute(typed));
  if (file.fault) throw new UsageError(`${typed}: ${describeFault(file)}`);
  return file;
}

/** `--var` beats `--vars`. */
export function valuesOf(files: Files, flags: ValueFlags): Record<string, Value> {
  const pairs = (flags.var ?? []).map((pair): [string, string] => {
    const equals = pair.indexOf('=');
    if (equals < 1) throw new UsageError(t('--var takes NAME=VALUE, not `{0}`.', pair));
    return [pair.slice(0, equals), pair.slice(equals + 1)];
  });
  return Object.fromEntries([
    ...(flags.vars === undefined ? [] : valuesIn(files, flags.vars)),
    ...pairs,
  ]);
}

function valuesIn(files: Files, typed: string): [string, Value][] {
  const file =
    typed === '-'
      ? new SourceFile(typed, contentOfBytes(fs.readFileSync(0)))
      : fileNamed(files, typed);
  const fail = (start: number, message: string | Message): never => {
    throw new UsageError(`${typed}:${file.positionAt(start).line + 1}: ${message}`);
  };
  if (!file.isUtf8) fail(0, t('Save it as UTF-8.'));
  const json = parseJson(file.text);
  const isJson = json.faults.length === 0 || /\.json$/i.test(typed);
  const { root, faults } = isJson ? json : parseYaml(file.text);
  if (faults[0]) fail(faults[0].start, faults[0].message);
  if (root && root.kind !== 'map' && file.text.trim())
    fail(0, t('`{0}` must be a map of `name: value`.', '--vars'));
  return fieldsOf(root).flatMap(({ name, value }): [string, Value][] => {
    const textsOf = (node: DataNode): string[] => {
      if (node.kind !== 'scalar') return fail(node.start, notAValue(name));
      return node.value === null ? [] : [node.typed];
    };
    if (value.kind === 'list') return [[name, value.items.flatMap(textsOf)]];
    return textsOf(value).map((text) => [name, text]);
  });
}
