// What a text names. Rules, rename, moves and navigation all read it here, so that they agree.
import { perFile, type SourceFile } from '../../files/source-file';
import { codeNamesIn } from './code';
import { importLinesIn, importsIn } from './imports';
import type { Mention } from './mention';
import { bareNamesIn, namesIn } from './names';
import { otherPathsIn } from './other-paths';
import {
  homePathsIn,
  linksIn,
  machinePathsIn,
  plainPathsIn,
  quotedPathsIn,
  variablePathsIn,
} from './paths';
import { placeholdersIn } from './placeholders';
import { pickedPackagesIn, scriptsIn } from './scripts';
import { orderedToolsIn } from './tools';
import { treePathsIn } from './trees';

export { listedIn } from './lists';
export { Certainty, Mention } from './mention';
export { packageKeyOf, packagesIn, type PackageWord } from './packages';
export { hasFileExtension } from './paths';
export type { Name } from './names';
export type { Placeholder } from './placeholders';
export type { ScriptMention } from './scripts';

const MARKED_PATHS = {
  link: perFile(linksIn),
  quotedPath: perFile(quotedPathsIn),
  treePath: perFile(treePathsIn),
};

const FINDERS = {
  ...MARKED_PATHS,
  plainPath: perFile((file) =>
    plainPathsIn(
      file,
      Object.values(MARKED_PATHS).flatMap((find): Mention[] => find(file)),
    ),
  ),
  homePath: perFile(homePathsIn),
  variablePath: perFile(variablePathsIn),
  machinePath: perFile(machinePathsIn),
  script: perFile(scriptsIn),
  pickedPackage: perFile(pickedPackagesIn),
  codeName: perFile(codeNamesIn),
  name: perFile(namesIn),
  bareName: perFile(bareNamesIn),
  orderedTool: perFile(orderedToolsIn),
  placeholder: perFile(placeholdersIn),
  import: perFile(importsIn),
  importLine: perFile(importLinesIn),
  otherPath: perFile(otherPathsIn),
};

/** The kinds whose targets are paths from a folder that the text does not name. */
export const RELATIVE_PATHS = ['link', 'quotedPath', 'plainPath', 'treePath'] as const;

type Kind = keyof typeof FINDERS;
type Found<K extends Kind> = readonly ReturnType<(typeof FINDERS)[K]>[number][];

/** In the order of the text. Each kind is looked for once, when it is first asked for. */
export function mentionsOf<K extends Kind>(file: SourceFile, kind: K): Found<K> {
  return FINDERS[kind](file);
}
