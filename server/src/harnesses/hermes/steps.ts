// The context files of subfolders, which join the result of a tool that works there.
import * as paths from '../../files/paths';
import { msg } from '../../i18n';
import { isSent, type Part } from '../../model/assembly';
import type { Past } from '../../model/conversation';
import { linkTo, sameTextAs } from '../../model/parts';
import type { Session } from '../../model/session';
import { asMessage } from '../kit/bodies';
import { cutShort } from '../kit/budgets';
import { countCodePoints, unitsOf } from '../kit/code-points';
import { realPathFrom } from '../kit/discovery';
import { words } from '../kit/facts';
import { oneOfEachSource } from '../kit/instruction-parts';
import { ALL_NAMES, OWN_NAMES, SHARED_NAMES, sourceIn } from './context-kinds';
import { isLater, onlyLater } from './releases';
import { scanned } from './scan';
import { keepingEnds } from './size-cap';

const MOST_FOLDERS = 5;
const [RECORDED_LIMIT, LATER_LIMIT] = [8_000, 32_000];
/** The later source takes these for copies. */
const NEVER_SEARCHED = words(
  `.git .hg .svn node_modules venv .venv site-packages dist-packages vendor third_party build dist
  target out coverage .next .turbo .parcel-cache .nuxt .svelte-kit __pycache__ .cache .Trash .tox
  .nox .mypy_cache .pytest_cache .ruff_cache .npm .yarn .pnpm-store .gradle .m2 .nuget backup backups`,
);

/** Up from the file, as far as the first folder that has been searched before. */
function foldersOf(session: Session, path: string, searched: Set<string>): string[] {
  const { files, cwd } = session;
  const above = paths
    .ancestors(paths.dirname(realPathFrom(files, cwd, path)))
    .slice(0, MOST_FOLDERS);
  const end = above.findIndex((folder) => searched.has(folder));
  const isCopy = (folder: string): boolean =>
    paths
      .relativePosix(cwd, folder)
      .split('/')
      .some((name) => NEVER_SEARCHED.has(name));
  const folders = above
    .slice(0, end < 0 ? undefined : end)
    .filter((folder) => paths.isWithin(cwd, folder) && !(isLater(session) && isCopy(folder)));
  for (const folder of folders) searched.add(folder);
  return folders;
}

/** The first file with text of each folder, nearest first. Their real order changes from run to run. */
export function onRead(session: Session, path: string, past: Past): Part[] {
  if (isLater(session) && session.cwd === session.home) return [];
  const searched = new Set([session.cwd]);
  for (const earlier of past.reads ?? []) foldersOf(session, earlier, searched);
  const names = isLater(session) ? ALL_NAMES : SHARED_NAMES;
  const sources = foldersOf(session, path, searched).map((folder) =>
    sourceIn(session, 'later', folder, names),
  );
  const known = past.parts.filter((part) => part.kind === 'file' && isSent(part));
  const found = oneOfEachSource(session, past.find(sources), ({ part }) => isSent(part));
  const parts = found.flatMap(({ path: file, part }): Part[] => {
    if (!isSent(part)) return [part];
    const original = isLater(session) && known.find(({ text }) => text.text === part.text.text);
    const same = original && original.source && session.files.tryRead(original.source.path);
    if (same) return [{ ...part, ...sameTextAs(linkTo(session, same)) }];
    known.push(part);
    const [name, shown] = [paths.basename(file), paths.relative(session.cwd, file)];
    const own = OWN_NAMES.includes(name) ? { ...part, reason: onlyLater() } : part;
    const { lost, sent } = scanned(own, name);
    const prefix = `[Subdirectory context discovered: ${shown}]\n`;
    return [...lost, ...fitted(session, sent, name, shown).map((each) => ({ ...each, prefix }))];
  });
  return asMessage({ parts, separator: '\n\n' });
}

function fitted(session: Session, part: Part, name: string, path: string): readonly Part[] {
  const limit = isLater(session) ? LATER_LIMIT : RECORDED_LIMIT;
  const size = countCodePoints(part.text.text);
  if (size <= limit) return [part];
  const reason = msg(
    'It has {0} characters, and a file that is added later may have {1}.',
    size,
    limit,
  );
  const advice = msg('Shorten it.');
  if (isLater(session)) return keepingEnds([part], limit, { name, path }, { reason, advice });
  const end = unitsOf(part.text.text, limit);
  const suffix = `\n\n[...truncated ${name}: ${size.toLocaleString('en-US')} chars total]`;
  const loss = { reason, advice };
  return [{ ...cutShort(part, part.text.slice(0, end), part.text.slice(end), loss), suffix }];
}
