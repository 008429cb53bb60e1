// "Which instructions apply when an agent works here?", harness by harness.
import { anyFileIn, conversationOf, verdictOf, type Project } from '../../engine';
import { listOf, sentences, t, type Message } from '../../i18n';
import { distinctBy, groupBy, sum } from '../../lists';
import { isSent, type Status } from '../../model/assembly';
import type { Harness } from '../../model/harness';

export interface Applying {
  readonly path: string;
  readonly status: Status;
  readonly bytes: number;
  /** In the first request, or only once the agent reads a file here. */
  readonly from: 'start' | 'read';
}

export interface HarnessHere {
  readonly harness: Harness;
  readonly applies: boolean;
  /** In the order in which they are sent. A skill is among them only if working here brings it. */
  readonly instructions: readonly Applying[];
  /** Why it does not start. */
  readonly refusal?: Message;
}

/** A file that some of the harnesses which apply get here, and others do not. */
export interface Difference {
  readonly path: string;
  readonly reaches: readonly Harness[];
  readonly misses: readonly { readonly harness: Harness; readonly reason: Message }[];
}

export interface Here {
  readonly cwd: string;
  readonly harnesses: readonly HarnessHere[];
  readonly differences: readonly Difference[];
}

/** For a file or a folder, with the agent started in `cwd`. */
export function hereOf(
  project: Project,
  path: string,
  cwd: string,
  asked: readonly Harness[],
): Here {
  const read = project.files.isFolder(path) ? anyFileIn(path) : path;
  const harnesses = asked.map((harness): HarnessHere => {
    const { channels, refusals } = conversationOf(harness, project.session(harness, { cwd }), [
      { read },
    ]);
    const refusal = refusals?.[0]?.message;
    const sent = (refusal ? [] : channels).flatMap(({ id, parts }) =>
      parts
        .filter((part) => isSent(part) && (part.kind === 'file' || id === 'later'))
        .flatMap(({ source, status, text }): Applying[] => {
          const from = id === 'later' ? 'read' : 'start';
          const holding = [source, ...text.spans.map((span) => span.source)];
          return [...new Set(holding.flatMap((at) => at?.path ?? []))].map((each) => {
            const own = text.spans.filter((span) => span.source.path === each);
            const bytes = sum(own.map(({ start, end }) => text.slice(start, end).bytes));
            return { path: each, status, bytes, from };
          });
        }),
    );
    const instructions = distinctBy(sent, (each) => each.path);
    return { harness, applies: project.harnesses.includes(harness), instructions, refusal };
  });
  return { cwd, harnesses, differences: differencesOf(project, cwd, harnesses) };
}

function differencesOf(project: Project, cwd: string, all: readonly HarnessHere[]): Difference[] {
  const { files } = project;
  const judges = all.filter(({ applies, refusal }) => applies && !refusal);
  const sent = judges.flatMap(({ instructions }) => instructions.map(({ path }) => path));
  return distinctBy(sent, (path) => files.identity(path)).flatMap((path) => {
    const gets = ({ instructions }: HarnessHere): boolean =>
      instructions.some((each) => files.identity(each.path) === files.identity(path));
    const misses = judges
      .filter((judge) => !gets(judge))
      .map(({ harness }) => {
        const session = project.session(harness, { cwd });
        return { harness, reason: verdictOf(project, harness, session, path).reason };
      });
    const reaches = judges.filter(gets).map(({ harness }) => harness);
    return misses.length > 0 ? { path, reaches, misses } : [];
  });
}

export function summaryOf({ reaches, misses }: Difference): string {
  const titles = (some: readonly Harness[]): string => listOf(some.map(({ title }) => title));
  const missed = titles(misses.map(({ harness }) => harness));
  return t('Reaches {0}, but not {1}.', titles(reaches), missed);
}

export function reasonsOf({ misses }: Difference): string {
  return sentences(...groupBy(misses, ({ reason }) => reason.key).map(([first]) => first.reason));
}

export function arrivalOf({ from, status, bytes }: Applying): string {
  return [
    from === 'start' ? t('from the start') : t('once it reads a file here'),
    t('{0} bytes', bytes),
    ...(status === 'truncated' ? [t('truncated')] : []),
  ].join(' · ');
}
