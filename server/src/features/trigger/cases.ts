// The skills that have cases, and what each case asks of its skill.
import { caseFilesOf, externalNote, isExternal, recordOf, type Project } from '../../engine';
import * as paths from '../../files/paths';
import type { Location } from '../../files/source-file';
import type { Message } from '../../i18n';
import { describeFault } from '../../model/unreadable';
import { stringOf } from '../../syntax/data';
import { isSkillFileName, skillDocument } from '../../syntax/skill';
import { caseDocument, type WrittenCase } from '../../syntax/trigger-cases';

export interface TriggerCase {
  readonly query: string;
  readonly shouldTrigger: boolean;
  /** Absent for a request that is only being tried. */
  readonly at?: Location;
}

export interface SkillCases {
  readonly project: Project;
  /** Of the skill's file. */
  readonly path: string;
  readonly cases: readonly TriggerCase[];
  /** Cases, or whole files, that could not be read. */
  readonly faults: readonly { readonly at: Location; readonly message: Message }[];
}

/** Both lists are empty for a skill without cases, and for any other file. */
export function casesOf(project: Project, path: string): SkillCases {
  const isSkill = isSkillFileName(path) && recordOf(project, path).code !== 'bundled';
  // No harness reads the cases of a skill in the user's home, so those would count as external.
  const isUsersOwn = isSkill && !paths.isWithin(project.root, path) && !isExternal(project, path);
  const cases: TriggerCase[] = [];
  const faults: SkillCases['faults'][number][] = [];
  for (const caseFile of isSkill ? caseFilesOf(project, path) : []) {
    const file = project.files.read(caseFile);
    const start = { path: caseFile, start: 0, end: 0 };
    if (file.fault) faults.push({ at: start, message: describeFault(file) });
    else if (!isUsersOwn && isExternal(project, caseFile)) {
      faults.push({ at: start, message: externalNote(project, caseFile) });
    } else {
      const document = caseDocument(file);
      for (const each of document.faults) faults.push({ at: file.at(each), message: each.message });
      for (const each of document.cases) {
        const shouldTrigger = shouldLoad(project, path, each);
        cases.push({ query: each.query, shouldTrigger, at: file.at(each) });
      }
    }
  }
  return { project, path, cases, faults };
}

/** A case that expects another of the project's skills does not expect this one. */
function shouldLoad(project: Project, path: string, written: WrittenCase): boolean {
  const { expectedSkill, shouldTrigger } = written;
  if (!expectedSkill) return shouldTrigger ?? false;
  const isExpected = (skill: string): boolean =>
    namesOf(project, skill).some((name) => name === expectedSkill.split(':').at(-1));
  if (isExpected(path)) return shouldTrigger ?? true;
  return !!shouldTrigger && !project.inventory.skills.some(isExpected);
}

/** Its `name`, if it has one, and its folder's. */
export function namesOf({ files }: Project, path: string): string[] {
  const file = files.tryRead(path);
  const skill = file && skillDocument(file);
  return skill ? [stringOf(skill.field('name')?.value) ?? [], skill.placeName].flat() : [];
}
