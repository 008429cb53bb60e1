// A log holds external text as the run sent it, with nothing to mark it off from the rest.
import { externalNote, isExternal, type Project } from '../../engine';
import * as paths from '../../files/paths';
import { sentences } from '../../i18n';
import type { Part } from '../../model/assembly';
import { externalFileIn } from '../shared/quote';
import type { Difference } from './report';

/** The external file behind a part, or behind a path of the log that no part has now. */
export function externalFileOf(
  project: Project,
  part: Part | undefined,
  logged: string | null | undefined,
): string | undefined {
  if (part) return externalFileIn(project, part);
  if (!logged || !paths.isAbsolute(logged)) return undefined;
  const wasUsers = !project.files.exists(logged) && project.harnessesAtHome(logged).length > 0;
  return !wasUsers && isExternal(project, logged) ? logged : undefined;
}

export function withheld(
  project: Project,
  difference: Difference,
  external: string | undefined,
): Difference {
  if (!external) return difference;
  const message = sentences(difference.message, externalNote(project, external));
  return { ...difference, message, logged: undefined, current: undefined };
}
