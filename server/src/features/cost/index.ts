// What the user's own text adds to every request, and what may come later.
import {
  baseAssemblyOf,
  catalogsOf,
  isCallable,
  isRendering,
  withLaterParts,
  type Project,
} from '../../engine';
import * as paths from '../../files/paths';
import { groupBy, sum } from '../../lists';
import { isSent, partsOf, sizeOfShares, type Budget, type Part } from '../../model/assembly';
import type { Assembler } from '../../model/harness';
import { isAsInstalled } from '../../model/mount';
import type { Session } from '../../model/session';
import { countTokens, totalOf, type Size } from '../shared/tokens';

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

/** What one plugin, or a collection of skills, adds for a user who installs only that. */
export interface PluginCost extends Size {
  readonly name: string;
  readonly parts: readonly FileCost[];
  readonly budgets: readonly BudgetCost[];
}

export interface Cost extends Size {
  readonly harness: Assembler;
  /** What installing the project adds to a user's every request: the sum of `plugins`. */
  readonly installed: Size;
  /** Largest first. */
  readonly plugins: readonly PluginCost[];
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
  const { leavesOutHome } = project.workspace.settings;
  const counted = all.filter(
    (part) => !leavesOutHome || project.harnessesAtHome(pathOf(part) ?? project.root).length === 0,
  );
  const parts = byFile(project, counted.filter(isSent), ({ text }) => text.text);
  const waiting = counted.filter((part) => isCallable(part) || part.status === 'on-demand');
  const plugins = all.some(isAsInstalled) ? pluginsOf(project, harness, session) : [];
  return {
    harness,
    ...totalOf(parts),
    installed: totalOf(plugins),
    plugins,
    parts,
    later: byFile(project, waiting, ({ skill, text }) => (skill?.body() ?? text).text),
    budgets: budgetsOf(assembly.budgets ?? [], all),
    errors,
  };
}

/** Those in which the user's text has a share. */
function budgetsOf(budgets: readonly Budget[], parts: readonly Part[]): BudgetCost[] {
  const installed = new Set(parts.filter(isAsInstalled).map(pathOf));
  return budgets
    .map(({ name, channel, unit, limit, title, shares }) => ({
      ...{ name, channel, unit, limit, title },
      used: sizeOfShares(shares),
      own: sizeOfShares(shares.filter(({ path }) => path)),
      installed: sizeOfShares(shares.filter(({ path }) => path && installed.has(path))),
    }))
    .filter(({ own }) => own > 0);
}

function pluginsOf(project: Project, harness: Assembler, session: Session): PluginCost[] {
  const listed = catalogsOf(harness, session)
    .flatMap(({ byAudience }) => byAudience.map((catalog) => catalog.layOut()))
    .flatMap(({ channel, budget }) => channel.parts.map((part) => ({ part, budget })));
  // An extension's context file is a duplicate only here, where it is the project's too.
  const whole = partsOf(baseAssemblyOf(harness, session)).map((part) => ({
    part: part.status === 'duplicate' ? { ...part, status: 'loaded' as const } : part,
    budget: undefined,
  }));
  const mounted = [...whole, ...listed].filter(({ part }) => isAsInstalled(part));
  return groupBy(mounted, ({ part }) => part.mount?.plugin?.name)
    .map((same): PluginCost => {
      const own = same.map(({ part }) => part);
      const parts = byFile(project, own.filter(isSent), ({ text }) => text.text);
      const budgets = [...new Set(same.flatMap(({ budget }) => budget ?? []))];
      const name = same[0].part.mount?.plugin?.name ?? paths.basename(project.root);
      return { name, ...totalOf(parts), parts, budgets: budgetsOf(budgets, own) };
    })
    .filter(({ bytes }) => bytes > 0)
    .sort((a, b) => b.bytes - a.bytes);
}
