// The hook's answer to a connected harness. It is for the model, so its own words are not translated.
import { findingsOfEdit } from '../features/diff/edit';
import { Files } from '../files/files';
import { nodeDisk } from '../host/node-disk';
import { findingLine } from './formats/compact';
import { EXIT, print } from './terminal';
import { harnessNamed, openWorkspace, rootsFor } from './workspace';

/** Codex cuts the middle out of more than 10,000 characters. */
const MOST_FINDINGS = 20;

export function afterEdit(id: string, edited: [string, ...string[]]): number {
  const harness = harnessNamed(id);
  const files = new Files(nodeDisk);
  const workspace = openWorkspace({ home: false }, rootsFor(files, edited), files);
  const lines = findingsOfEdit(workspace, harness, edited).map((each) => findingLine(files, each));
  const more = lines.length - MOST_FINDINGS;
  const text = [
    'Preamble checked your edit. Fix these findings:\n',
    ...lines.slice(0, MOST_FINDINGS),
    more > 0 ? `There are ${more} more.\n` : '',
  ].join('');
  if (lines.length > 0 && harness.hook) print(harness.hook.reply(text));
  return EXIT.fine;
}
