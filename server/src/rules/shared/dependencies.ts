// What the rules about dependencies have in common.
import { cached } from '../../cached';
import { indexBy } from '../../lists';
import type { PlacedManifest } from '../../model/lookups';
import type { Dependency } from '../../syntax/manifest';
import { packageKeyOf, type PackageWord } from '../../syntax/mentions';
import type { RuleContext } from '../rule';
import { bringsCode, isForOthers } from './prose';

export interface Listing extends Dependency {
  readonly path: string;
}

/** By key. A scoped package of the workspace counts as listed, and Go's go by their last step too. */
export const listingsByKey = cached(
  (manifests: readonly PlacedManifest[]): Map<string, Listing[]> => {
    const all = manifests.flatMap(({ path, name, dependencies }): Listing[] =>
      [...dependencies, ...(name?.startsWith('@') ? [{ name }] : [])].flatMap((each) => [
        { ...each, path },
        ...(path.endsWith('go.mod')
          ? [{ ...each, name: each.name.replace(/.*\//, ''), path }]
          : []),
      ]),
    );
    return indexBy(all, ({ name }) => packageKeyOf(name));
  },
);

/** Whether the text is about what this project's manifests list. */
export function isAboutManifests(context: RuleContext): boolean {
  return !isForOthers(context) && !bringsCode(context) && context.manifests().length > 0;
}

export function isInUse(word: PackageWord): boolean {
  const { words, place } = word;
  return !words.isExample && !words.isNegated && !words.allowsAbsence && place !== 'comment';
}
