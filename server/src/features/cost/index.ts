// What the user's own text adds to every request, and what may come later.
import { isCallable, isRendering, withLaterParts, type Project } from '../../engine';
import { groupBy, sum } from '../../lists';
import { isSent, partsOf, sizeOfShares, type Budget, type Part } from '../../model/assembly';
import type { Assembler } from '../../model/harness';
import { isAsInstalled } from '../../model/mount';
import type { Session } from '../../model/session';
import { countTokens } from '../shared/tokens';

export interface FileCost {
  readonly path: string;
  readonly name: string;
  readonly kind: Part['kind'];
  readonly bytes: number;
  readonly tokens: number;
  readonly asInstalled?: true;
}

export interface BudgetCost extends Pick<Budget, 'name' | 'channel' | 'unit' | 'limit' | 'title'> {
  /** What wants room, before any cut. */
  readonly used: number;
  /** The user's own share of that, and the share of what is only taken for installed. */
  readonly own: number;
  readonly installed: number;
}

export interface Cost {
  readonly harness: Assembler;
  readonly bytes: number;
  readonly tokens: number;
  /** Both by file, largest first. */
  readonly parts: readonly FileCost[];
  readonly later: readonly FileCost[];
  readonly budgets: readonly BudgetCost[];
  /** Why the harness does not start. */
  readonly errors: readonly string[];
}

/** The file that a part is counted for. The harness's own text has none. */
export function pathOf({ source, text }: Part): string | undefined {
  return (source ?? text.spans[0]?.source)?.path;
}

function byFile(
  project: Project,
  parts: readonly Part[],
  textOf: (part: Part) => string,
): FileCost[] {
  return groupBy(parts, pathOf)
    .flatMap((same): FileCost[] => {
      const [first] = same;
      const path = pathOf(first);
      const texts = same.map(textOf);
      const bytes = sum(texts.map((text) => Buffer.byteLength(text)));
      if (!path || bytes === 0) return [];
      const tokens = sum(texts.map(countTokens));
      const asInstalled = isAsInstalled(first) || undefined;
      return [{ path, name: project.display(path), kind: first.kind, bytes, tokens, asInstalled }];
    })
    .sort((a, b) => b.bytes - a.bytes);
}

export function costOf(project: Project, harness: Assembler, session: Session): Cost {
  const assembly = withLaterParts(project, harness, session);
  const errors = (assembly.refusals ?? []).map(({ message }) => String(message));
  // A prompt file's refusal may be no more than a value that its caller gives.
  const all = errors.length > 0 && !isRendering({ harness, session }) ? [] : partsOf(assembly);
  const parts = byFile(project, all.filter(isSent), ({ text }) => text.text);
  const waiting = all.filter((part) => isCallable(part) || part.status === 'on-demand');
  const installed = new Set(all.filter(isAsInstalled).map(pathOf));
  return {
    harness,
    bytes: sum(parts.map(({ bytes }) => bytes)),
    tokens: sum(parts.map(({ tokens }) => tokens)),
    parts,
    later: byFile(project, waiting, ({ skill, text }) => (skill?.body() ?? text).text),
    budgets: (assembly.budgets ?? [])
      .map(({ name, channel, unit, limit, title, shares }) => ({
        ...{ name, channel, unit, limit, title },
        used: sizeOfShares(shares),
        own: sizeOfShares(shares.filter(({ path }) => path)),
        installed: sizeOfShares(shares.filter(({ path }) => path && installed.has(path))),
      }))
      .filter(({ own }) => own > 0),
    errors,
  };
}
