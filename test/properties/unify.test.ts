import { expect, test } from 'vitest';
import { brokenPromises } from '../../scripts/record/promises';
import { READS, sharedProject } from '../../scripts/record/random/shared-project';
import { conversationOf, type Project } from '../../server/src/engine';
import * as paths from '../../server/src/files/paths';
import { walk } from '../../server/src/files/search';
import { CODING_HARNESSES } from '../../server/src/features/unify/places';
import { channelText } from '../../server/src/model/assembly';
import type { Harness } from '../../server/src/model/harness';
import { unified } from '../support/unified';
import { at, memoryWorkspace, ROOT } from '../support/workspace';

const SEEDS = Array.from({ length: 20 }, (_, index) => index + 1);
const IDS = CODING_HARNESSES.map(({ id }) => id);

function sentBy(project: Project, harness: Harness, reads: readonly string[]) {
  const events = reads.map((path) => ({ read: at(path) }));
  const { channels } = conversationOf(harness, project.session(harness), events);
  return channels.map((channel) => channelText(channel)?.text).join('\n');
}

test.each(SEEDS)(
  'unify keeps its promises for project %i',
  (seed) => {
    const { files: written, marks, harnesses, mayLink } = sharedProject(seed, IDS);
    const entries = Object.fromEntries(
      Object.entries(written).map(([path, entry]) => [path.replace('../home/', '~/'), entry]),
    );
    const before = memoryWorkspace(entries, { harnesses }).project;
    const { project, files, plan, changes, again } = unified(entries, harnesses, { mayLink });
    const textOf = (path: string) => files.tryRead(path)?.text ?? '';
    const unsolved = plan.unsolved.map((each) => ({ ...each, text: textOf(each.path) }));
    const secrets = marks.filter(({ isPrivate }) => isPrivate).map(({ mark }) => mark);

    for (const harness of project.harnesses) {
      for (const reads of [[], READS]) {
        const [was, is] = [sentBy(before, harness, reads), sentBy(project, harness, reads)];
        expect(brokenPromises({ marks, unsolved }, harness.id, reads, is)).toEqual([]);
        expect(secrets.filter((mark) => is.includes(mark) && !was.includes(mark))).toEqual([]);
        const lost = marks.filter(({ mark }) => was.includes(mark) && !is.includes(mark));
        if (reads.length > 0) expect(lost, `${harness.id} gets less`).toEqual([]);
      }
    }
    const kept = walk(files, ROOT, { takes: () => true })
      .map(textOf)
      .join();
    expect(marks.filter(({ mark, isPrivate }) => !isPrivate && !kept.includes(mark))).toEqual([]);
    const shown = JSON.stringify([
      changes,
      [...plan.notes, ...plan.unsolved].map(({ message }) => `${message}`),
    ]);
    expect(secrets.filter((mark) => shown.includes(mark))).toEqual([]);
    for (const { path, after } of plan.changes) {
      expect(paths.relativePosix(ROOT, path)).not.toMatch(/^\.\.|mine|\.local\./);
      if (!mayLink) expect(after?.kind).not.toBe('link');
    }
    expect(again().changes).toEqual({});
  },
  60_000,
);
