// The prompt file that a command is given, for a command that must not print external text.
import { externalNote, filesOfPrompt, isExternal, projectOf } from '../engine';
import type { Files } from '../files/files';
import type { Session } from '../model/session';
import { promptRenderer } from '../prompt';
import { existingPath, workingFolder } from './places';
import { warn } from './terminal';
import { openWorkspace, requireSoundConfig } from './workspace';

/** Nothing, with a word on standard error, if the prompt pulls in a file from outside the project. */
export function promptNamed(files: Files, typed: string, folder?: string): Session | undefined {
  const [file, cwd] = [existingPath(files, typed), workingFolder(files, folder)];
  const project = projectOf(openWorkspace({}, [cwd], files), file);
  requireSoundConfig(project);
  const external = filesOfPrompt(project, file).filter(
    (path) => files.exists(path) && isExternal(project, path),
  );
  for (const path of external) warn(`${typed}: ${externalNote(project, path)}`);
  return external.length > 0
    ? undefined
    : project.session(promptRenderer, { cwd, options: { file } });
}
