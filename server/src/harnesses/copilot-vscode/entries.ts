// What skills, subagents and prompt files have in common.
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import type { Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import type { Switch } from '../../model/parts';
import { skillDocument } from '../../syntax/skill';
import { blockCauses } from '../kit/diagnosis';
import { bodyFrom, flagSwitch, type SkillReading } from '../kit/entries';
import { skillAnchor, warns } from '../kit/skill-causes';
import { headerOf, textIn } from './header';

export const MODEL_OFF = 'disable-model-invocation';

export function readingOf(file: SourceFile, name: string): SkillReading {
  return {
    name: MappedText.standingFor(name, skillAnchor(skillDocument(file))),
    description: textIn(file, 'description'),
    body: () => bodyFrom(file, headerOf(file)?.bodyStart ?? 0),
  };
}

/** For a block that is never closed, and so runs to the end of the file. */
export function swallowing(file: SourceFile): Cause[] {
  const outcome = warns(msg('take the whole file for frontmatter'));
  const document = skillDocument(file);
  return headerOf(file) && document.frontmatter ? blockCauses(document, {}, outcome) : [];
}

export function switchedBy(file: SourceFile, flag: string, value = 'true'): Switch | undefined {
  return textIn(file, flag).text === value ? flagSwitch(skillDocument(file), flag) : undefined;
}
