// Words that are paths only if a file lies there. No rule reports them, and a move takes them along.
import type { SourceFile } from '../../files/source-file';
import { bodyStartOf } from '../markdown';
import { Mention } from './mention';

const PATH = String.raw`[\p{L}\p{N}_.-]+\/[\p{L}\p{N}_./-]*`;
const IN_DATA = new RegExp(String.raw`(?<=^|[\s"'(=,[])${PATH}`, 'gmu');
const FROM_PROJECT = new RegExp(
  String.raw`\/(?<=(?:_PROJECT_DIR\}?|\{workspaceFolder\})\\?"?.)([\p{L}\p{N}_./-]*[\p{L}\p{N}_/])`,
  'gu',
);
const ODD_SPAN = /`(?=[^`\n]*[ #(])([\p{L}\p{N}_.][\p{L}\p{N}_./@ #()-]{2,200})`/gu;

/** In frontmatter or in a file of settings, after a variable for the project, and between backticks with a space, `#` or `(`. */
export function otherPathsIn(file: SourceFile): Mention[] {
  const { text } = file;
  const data = /\.(?:jsonc?|ya?ml|toml)$/.test(file.path) ? text : text.slice(0, bodyStartOf(file));
  return [
    ...[...data.matchAll(IN_DATA)].map(
      ({ 0: path, index }) => new Mention(file, path.replace(/(?<=\w)\.$/, ''), index),
    ),
    ...[...text.matchAll(FROM_PROJECT), ...text.matchAll(ODD_SPAN)].map(
      ({ 1: path = '', index }) => new Mention(file, path, index + 1),
    ),
  ].sort((a, b) => a.start - b.start);
}
