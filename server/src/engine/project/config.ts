import picomatch from 'picomatch';
import * as paths from '../../files/paths';
import type { Location } from '../../files/source-file';
import type { Cause, Severity } from '../../model/cause';
import type { ProjectLimits } from '../../model/finding';
import type { Options } from '../../model/session';

export const CONFIG_NAME = 'preamble.yaml';
export const LEVELS = ['off', 'info', 'warning', 'error'] as const;
export type Level = Severity | 'off';

/** Tests a path from the project's root, with forward slashes. */
export type Matcher = (relativePath: string) => boolean;

export interface RuleSettings {
  readonly rules: Readonly<Record<string, Level>>;
  readonly limits: Partial<ProjectLimits>;
}

export interface Config extends RuleSettings {
  /** Absent when the project has none. */
  readonly path?: string;
  readonly harnesses?: readonly string[];
  /** By harness id. */
  readonly options: Readonly<Record<string, Options>>;
  /** Versions, by harness id. */
  readonly releases: Readonly<Record<string, string | undefined>>;
  /** Where the value of each top-level key stands. */
  readonly valuesAt: Readonly<Record<string, Location | undefined>>;
  /** A folder that stands for `~`. */
  readonly home?: string;
  /** The file of accepted findings, from the project's root. */
  readonly baseline?: string;
  readonly isPrompt?: Matcher;
  /** Prompt files whose variables need no declaration. */
  readonly isTemplate?: Matcher;
  readonly isIgnored?: Matcher;
  readonly overrides: readonly (RuleSettings & { readonly matches?: Matcher })[];
  /** What is wrong with the file. The rest of it still counts. */
  readonly causes: readonly Cause[];
}

export const DEFAULT_CONFIG: Config = {
  options: {},
  releases: {},
  valuesAt: {},
  rules: {},
  limits: {},
  overrides: [],
  causes: [],
};

export const DEFAULT_LIMITS: ProjectLimits = { description: 500 };

/** A glob also matches all that lies in a folder which it matches, and `!glob` takes paths out. */
export function matcherOf(globs: readonly string[], { folders = true } = {}): Matcher | undefined {
  const expand = (glob: string): string[] => {
    const bare = glob.replace(/^!?\.?\/|^!|\/$/g, '');
    return !bare ? [] : folders ? [bare, `${bare}/**`] : [bare];
  };
  const included = globs.filter((glob) => !glob.startsWith('!')).flatMap(expand);
  const ignore = globs.filter((glob) => glob.startsWith('!')).flatMap(expand);
  if (included.length === 0) return undefined;
  const matches = picomatch(included, { dot: true, ignore });
  // A walk must still enter the folders on the way to a path that is taken out.
  const spared = ignore.map((glob) => picomatch.scan(glob).base);
  return (path) => matches(path) && !spared.some((base) => `${base}/`.startsWith(`${path}/`));
}

export function matchesIn(root: string, matcher: Matcher | undefined, path: string): boolean {
  return !!matcher && paths.isWithin(root, path) && matcher(paths.relativePosix(root, path));
}

/** The project's settings with every override that matches the file laid over them. */
export function settingsFor(
  config: Config,
  relativePath: string,
): { rules: RuleSettings['rules']; limits: ProjectLimits } {
  let { rules } = config;
  let limits = { ...DEFAULT_LIMITS, ...config.limits };
  for (const override of config.overrides) {
    if (!override.matches?.(relativePath)) continue;
    rules = { ...rules, ...override.rules };
    limits = { ...limits, ...override.limits };
  }
  return { rules, limits };
}
