// The instruction files that have a scope, and the list that tells the model of them.
import { globTest } from '../../files/globs';
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { listOf as inWords, msg } from '../../i18n';
import type { Channel, Part } from '../../model/assembly';
import { warning } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Found, Source } from '../../model/source';
import { splitAtCommas } from '../kit/globs';
import { anyTest, misnamedRule, waitingFor } from '../kit/scoped';
import { attachment } from './attachments';
import { configOf, isCurrent } from './config';
import { listIn, textIn } from './header';
import { inListingOrder, listOf, tagged } from './lists';
import { unattached } from './unattached';

const ENDING = '.instructions.md';
const EVERY_FILE = ['*', '**', '**/*'];
const MOST_FOLDERS = 5;

/** A pattern may start in any folder of the path, unless it starts with `/`, the top of the disk. */
export function globMatcher(globs: readonly string[]): (path: string) => boolean {
  const options = { nocase: true, nonegate: true, noextglob: true };
  const fits = anyTest(
    globs.filter((glob) => !glob.startsWith('./')).map((glob) => globTest(glob, options)),
  );
  return (path) => path.split('/').some((_, from, names) => fits(names.slice(from).join('/')));
}

function isClaudes(path: string): boolean {
  return /[\\/]\.claude[\\/]rules[\\/]/.test(path);
}

function patternOf(file: SourceFile): string {
  return isClaudes(file.path)
    ? (listIn(file, 'paths')?.join(', ') ?? '**')
    : textIn(file, 'applyTo').text;
}

/** A name such as `x.prompt.md` or SKILL.md makes a file one of another kind. */
function mayBeRule(name: string): boolean {
  return (
    name.endsWith('.md') && !/^(?:README|SKILL)\.md$|\.(?:prompt|agent|chatmode)\.md$/.test(name)
  );
}

export function ruleSources(session: Session): Source[] {
  return configOf(session)
    .roots('chat.instructionsFilesLocations')
    .map((place) => ({
      kind: 'rule',
      ...place,
      finder: {
        find(files, root) {
          if (files.isFile(root)) return [root];
          const depth = root === session.cwd ? 0 : undefined;
          return inListingOrder(files, root, walk(files, root, { depth, takes: mayBeRule }));
        },
      },
      read: (file, root) => ruleOf(session, file, root),
    }));
}

function ruleOf(session: Session, file: SourceFile, root: string): Part {
  const { path } = file;
  if (
    !isClaudes(path) &&
    !path.endsWith(ENDING) &&
    paths.basename(path) !== 'copilot-instructions.md'
  )
    return misnamedRule(session, file, ENDING);
  const part = attachment(session, file);
  if (paths.relativePosix(root, path).split('/').length > MOST_FOLDERS + 1) {
    const reason = msg(
      'It lies more than {0} folders deep in `{1}`.',
      MOST_FOLDERS,
      paths.display(root, session),
    );
    const cause = warning('unseen', file.firstLine(), msg('never read this file'), reason);
    return { ...part, status: 'unseen', reason, causes: [cause] };
  }
  const globs = splitAtCommas(patternOf(file));
  if (globs.length === 0) {
    const reason = msg('It is never attached by itself. The model is told of it, and may read it.');
    return {
      ...part,
      status: 'on-demand',
      reason,
      causes: isClaudes(path) ? [] : [unattached(file)],
    };
  }
  const off = configOf(session).off('chat.includeApplyingInstructions');
  if (part.status === 'dropped' || globs.some((glob) => EVERY_FILE.includes(glob)))
    return switchedOff(part, off);
  const reason = msg(
    'It is sent when a file that matches {0} is attached to the request. Otherwise the model is told of it, and may read it.',
    inWords(globs.map((glob) => `\`${glob}\``)),
  );
  return switchedOff(off ? part : { ...part, ...waitingFor(session.cwd, globs), reason }, off);
}

/** Every rule is listed, attached or not. */
export function indexOf(session: Session, found: readonly Found[]): Channel {
  const entry = (path: string, description: MappedText, pattern = ''): Part => {
    const about = tagged(session, 'description', description);
    const place = `<file>${path}</file>`;
    const lines = [
      '<instruction>',
      ...(isCurrent(session) ? [place, ...about] : [...about, place]),
      ...tagged(session, 'applyTo', new MappedText(pattern)),
      '</instruction>',
    ];
    const name = paths.display(path, session);
    return { kind: 'framing', name, status: 'loaded', text: MappedText.join(lines, '\n') };
  };
  const rules = found.flatMap(({ file, part, source }) =>
    source.kind === 'rule' && file && !source.off && part.status !== 'unseen'
      ? entry(file.path, textIn(file, 'description'), patternOf(file))
      : [],
  );
  const nested = nestedFiles(session).map((path) => {
    const folder = paths.relativePosix(session.cwd, paths.dirname(path));
    const about = folder ? `Instructions for folder '${folder}'` : 'Instructions for the workspace';
    return entry(path, new MappedText(about));
  });
  return listOf('context', 'instructions', [...rules, ...nested]);
}

function nestedFiles(session: Session): string[] {
  const config = configOf(session);
  if (!config.isOn('chat.useNestedAgentsMdFiles') || !config.isOn('chat.useAgentsMdFile'))
    return [];
  return walk(session.files, session.cwd, {
    skipsFolder: (name) => name === '.git' || name === 'node_modules',
    takes: (name) => name.toLowerCase() === 'agents.md',
  });
}
