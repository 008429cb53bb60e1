import * as paths from '../../files/paths';
import { expandPath } from '../../files/search';
import { msg } from '../../i18n';
import { framingPart, type Part } from '../../model/assembly';
import { bodyPart, type Callee, type Past } from '../../model/conversation';
import { mayInclude, type Session } from '../../model/session';
import { contentsOf, vendorText } from '../kit/bodies';
import { deniedCommands, filledBody } from './body';
import { printed } from './frontmatter';
import { standsForFolder } from './places';
import { onRead } from './reading';

/** The error that takes the place of a body with a command that may not run, and that body. */
export function failedLoad(session: Session, callee: Callee, args: string): Part[] | undefined {
  const [denied] = deniedCommands(session, callee, args);
  if (!denied) return undefined;
  const { written, cause } = denied;
  const error = `Shell command permission check failed for pattern "${written}": ${vendorText('reason')}`;
  return [
    framingPart('error', error),
    { ...bodyPart(callee), status: 'dropped', reason: cause.reason, causes: [cause] },
  ];
}

export function loadedBody(session: Session, callee: Callee, args: string): Part {
  const { file } = callee;
  const isSkill = standsForFolder(file.path);
  return {
    ...bodyPart(callee, filledBody(session, callee, args)),
    prefix: isSkill ? `Base directory for this skill: ${paths.dirname(file.path)}\n\n` : undefined,
    reason:
      printed(file, 'context') === 'fork'
        ? msg('With `context: fork`, it goes to a subagent and not to the main agent.')
        : undefined,
  };
}

/** A file that the body mentions with `@` is read, with all that this brings. */
export function onInvoke(session: Session, callee: Callee, args: string, past: Past): Part[] {
  const failure = failedLoad(session, callee, args);
  if (failure) return failure;
  const body = loadedBody(session, callee, args);
  const mentioned = (body.text.text.match(/(?<=(?:^|\s)@)\S{1,1024}\b/g) ?? [])
    .map((target) => expandPath(target, session.cwd, session.home))
    .filter((path) => mayInclude(session, callee.file.path, path) && session.files.isFile(path));
  const added: Part[] = [];
  for (const path of new Set(mentioned)) {
    const read = onRead(session, path, { ...past, parts: [...past.parts, ...added] });
    added.push(framingPart('attached file', contentsOf(path)), ...read);
  }
  return [...added, body];
}
