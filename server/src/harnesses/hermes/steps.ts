// Read from `agent/subdirectory_hints.py`. None of it was run.
import * as paths from '../../files/paths';
import { msg } from '../../i18n';
import { framingPart, isSent, type Part } from '../../model/assembly';
import type { Past } from '../../model/conversation';
import type { Session } from '../../model/session';
import { asMessage } from '../kit/bodies';
import { countCodePoints } from '../kit/code-points';
import { firstNameIn, foldersDownTo, notYetSent } from '../kit/discovery';
import { SHARED_NAMES, sourceIn } from './context-kinds';
import { blockOf } from './invisible';

const MOST_CHARACTERS = 32_000;

/** The first context file of each folder on the way, nearest first. */
export function onRead(session: Session, path: string, past: Past): Part[] {
  const sources = foldersDownTo(session, path)
    .reverse()
    .map((folder) =>
      sourceIn(session, 'later', folder, firstNameIn(session, folder, SHARED_NAMES)),
    );
  const parts = notYetSent(session, past.find(sources), past).flatMap(
    ({ path: file, part }): Part[] => {
      if (!isSent(part)) return [part];
      const prefix = `[Subdirectory context discovered: ${paths.relative(session.cwd, file)}]\n`;
      const block = blockOf(part.text, paths.basename(file));
      if (block) {
        return [
          { ...part, status: 'dropped', causes: [block.cause] },
          { ...framingPart('blocked notice', block.notice), prefix },
        ];
      }
      if (countCodePoints(part.text.text) <= MOST_CHARACTERS) return [{ ...part, prefix }];
      const reason = msg(
        'It is cut to {0} characters, in a way that Preamble does not model.',
        MOST_CHARACTERS,
      );
      return [{ ...part, status: 'not-modelled', reason }];
    },
  );
  return asMessage({ parts, separator: '\n\n' });
}
