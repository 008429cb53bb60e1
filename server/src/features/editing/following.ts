// The edits that keep agent files naming a file or folder that moves.
import { basesOf, ownFilesOf, recordOf, type Project } from '../../engine';
import * as paths from '../../files/paths';
import type { TextEdit } from '../../model/cause';
import { pathMentionsOf } from '../../syntax/mentions';
import { pulledInBy } from './links';
import type { Move } from './move';

export function editsFollowing(project: Project, { from, to }: Move): TextEdit[] {
  const { files } = project;
  const moved = (path: string): string =>
    paths.isWithin(from, path) ? to + path.slice(from.length) : path;
  return ownFilesOf(project).flatMap((path) => {
    const file = files.tryRead(path);
    if (!file?.text.includes(paths.basename(from)) || recordOf(project, path).form === 'settings')
      return [];
    const imports = pulledInBy({ project, file })
      .filter(({ start }) => file.text[start] === '@')
      .map(({ start, end }) => ({
        start: start + 1,
        end,
        path: file.text.slice(start + 1, end),
        isLink: false,
      }));
    return [...pathMentionsOf(file), ...imports].flatMap(({ start, end, path: typed, isLink }) => {
      const base = basesOf(project, path).find((each) => files.exists(paths.resolve(each, typed)));
      const target = base && paths.resolve(base, typed);
      if (!base || !target || !paths.isWithin(from, target) || paths.isWithin(from, base))
        return [];
      const bare = paths.relativePosix(base, moved(target)) + (typed.endsWith('/') ? '/' : '');
      const text = typed.startsWith('./') && !bare.startsWith('.') ? `./${bare}` : bare;
      return { path, start, end, text: isLink ? text.replaceAll(' ', '%20') : text };
    });
  });
}
