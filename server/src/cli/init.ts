import { createInterface } from 'node:readline/promises';
import { CONFIG_NAME } from '../engine';
import { agentChoicesOf, configPathOf, naming } from '../features/init';
import { t } from '../i18n';
import type { AgentChoice } from '../protocol';
import { refusalFor, writeFixed } from './fixed-file';
import { fromHere } from './places';
import { EXIT, inert, padded, paint, print, UsageError, warn, widest } from './terminal';
import { harnessNamed, projectHere, type HarnessFlags } from './workspace';

export interface InitFlags extends HarnessFlags {
  readonly cwd?: string;
}

export async function init(flags: InitFlags): Promise<number> {
  const given = flags.harness?.map((id) => harnessNamed(id).id);
  const { project } = projectHere({ ...flags, harness: undefined });
  const choices = agentChoicesOf(project);
  print(tableOf(choices));
  const proposed = choices.filter(({ isProposed }) => isProposed).map(({ id }) => id);
  const asks = process.stdin.isTTY && process.stderr.isTTY;
  const ids = [...new Set(given ?? (asks ? await askFor(proposed) : proposed))];
  if (ids.length === 0) {
    throw new UsageError(t('No harness was chosen. Name them, as in `--harness codex`.'));
  }

  const path = configPathOf(project);
  const edits = naming(project, ids);
  const refusal = edits
    ? refusalFor(project, path)
    : t('It is one map in braces. Set `harnesses` there.');
  const failure =
    refusal ??
    (edits?.length &&
      (await writeFixed(path, project.files.tryRead(path), { edits, removeBom: false })));
  if (failure) throw new UsageError(t('{0} was not written. {1}', fromHere(path), failure));
  print(`\n${t('{0} has `harnesses: [{1}]`.', CONFIG_NAME, ids.join(', '))}\n`);
  const left = choices.filter(({ id, reason }) => reason && !ids.includes(id)).map(({ id }) => id);
  if (!given && !asks && left.length > 0)
    warn(
      t(
        'The project has no files of their own for these, so they were left out: {0}. Name all that you use with --harness.',
        left.join(', '),
      ),
    );
  return EXIT.fine;
}

function tableOf(choices: readonly AgentChoice[]): string {
  const found = choices.filter(({ reason }) => reason);
  const width = widest(found.map(({ id }) => id));
  const others = choices.filter(({ reason }) => !reason).map(({ id }) => id);
  const lines = found.map(
    ({ id, reason = '', isProposed }) =>
      `${paint(isProposed ? 'bold' : 'dim', padded(id, width))}  ${inert(reason)}\n`,
  );
  const rest = others.length > 0 ? `${t('Not detected: {0}.', others.join(', '))}\n` : '';
  return lines.join('') + paint('dim', rest);
}

/** Asks until every id is known. An empty answer takes the proposal, and the end of input nothing. */
async function askFor(proposed: readonly string[]): Promise<readonly string[]> {
  const terminal = createInterface({ input: process.stdin, output: process.stderr });
  const usual = proposed.length > 0 ? ` [${proposed.join(', ')}]` : '';
  terminal.setPrompt(`${t('Which agents read this project?')}${usual} `);
  terminal.prompt();
  try {
    for await (const answer of terminal) {
      const typed = answer.match(/[^\s,，]+/g);
      try {
        return typed?.map((id) => harnessNamed(id).id) ?? proposed;
      } catch (error) {
        warn((error as UsageError).message);
        terminal.prompt();
      }
    }
    return [];
  } finally {
    terminal.close();
  }
}
