// What a text names. Rules, rename, moves and navigation all read it here, so that they agree.
import { perFile, type SourceFile } from '../../files/source-file';
import { namesIn, preloadedSkillsIn } from './names';
import { linksIn, machinePathsIn, quotedPathsIn, variablePathsIn } from './paths';
import { scriptsIn } from './scripts';

export { Certainty, type Mention } from './mention';
export type { ScriptMention } from './scripts';

const FINDERS = {
  link: perFile(linksIn),
  quotedPath: perFile(quotedPathsIn),
  variablePath: perFile(variablePathsIn),
  machinePath: perFile(machinePathsIn),
  script: perFile(scriptsIn),
  name: perFile(namesIn),
  preloadedSkill: perFile(preloadedSkillsIn),
};

type Kind = keyof typeof FINDERS;
type Found<K extends Kind> = readonly ReturnType<(typeof FINDERS)[K]>[number][];

/** In the order of the text. Each kind is looked for once, when it is first asked for. */
export function mentionsOf<K extends Kind>(file: SourceFile, kind: K): Found<K> {
  return FINDERS[kind](file);
}
