import { sameJson } from '../../files/files';
import * as paths from '../../files/paths';
import { isLinkLoop } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import { framingPart, isSent, vendorPart, type Part } from '../../model/assembly';
import { switchedOff } from '../../model/parts';
import { perSession, type Session } from '../../model/session';
import type { CatalogLayout, Found, Source } from '../../model/source';
import { withBodyCauses } from '../kit/bodies';
import { skillsChannel } from '../kit/entries';
import { REMINDER } from '../kit/facts';
import { allLostTo } from '../kit/instruction-parts';
import { absenceOf, activeRows, compositionOf } from './composition';
import { unscanned } from './preset-gaps';
import { isAuthoring } from './presets';
import { isCurrent } from './releases';
import { configOf } from './row';
import { AUTHORING_PRESET, authoringSkills } from './shipped';
import { entryOf } from './skill';
import { FINDERS, skillRootsOf } from './skill-roots';
import { mayBeCut, resultLimitOf } from './spill';
import { loaded } from './steps';

const DESCRIPTION_LIMIT = 500;

/** All of the composition that the catalog depends on, so that editing a persona redoes no skill. */
const setUpOf = perSession((session) => {
  const composition = compositionOf(session);
  const { preset, release } = composition;
  const tool = configOf(activeRows(composition, 'tool-skill')[0]);
  return {
    roots: skillRootsOf(session),
    limit: Math.max(3, tool.number('catalogDescriptionMaxLength') ?? DESCRIPTION_LIMIT),
    resultLimit: resultLimitOf(composition, session),
    off:
      absenceOf(composition, 'tool-skill') ??
      absenceOf(composition, 'skill-filesystem') ??
      (preset ? undefined : absenceOf(composition, 'skill')),
    // The build on PyPI cannot scan this preset's own skills, and then sends no catalog at all.
    isUnlisted: isAuthoring(preset) && isCurrent(release) && session.options.build !== 'npm',
    shipped: isAuthoring(preset) ? authoringSkills(release) : [],
  };
}, sameJson);

export function skillSources(session: Session): Source[] {
  const { roots, limit, resultLimit, off, isUnlisted, shipped } = setUpOf(session);
  const settings = JSON.stringify([limit, resultLimit, off, isUnlisted, shipped]);
  return roots.map(({ root, scope }) => {
    const read = (file: SourceFile): Part => {
      const entry = entryOf(file, scope === 'bundled', limit);
      const part = withBodyCauses(entry, () =>
        mayBeCut(file.size, resultLimit) ? loaded({ entry, file }, resultLimit).causes : [],
      );
      if (scope === 'unscanned') return { ...part, ...unscanned(compositionOf(session), file) };
      if (!isSent(part)) return part;
      if (!isUnlisted) return switchedOff(part, off);
      const reason = msg(
        'Under the preset `{0}`, the build on PyPI lists no skills. Other builds were not recorded.',
        AUTHORING_PRESET,
      );
      return { ...part, status: 'not-modelled', reason };
    };
    const isReadOnly = scope === 'bundled' || scope === 'unscanned';
    return { kind: 'skill', root, finder: FINDERS[scope], read, settings, isReadOnly };
  });
}

export function layOut(session: Session, found: readonly Found[]): CatalogLayout {
  const setUp = setUpOf(session);
  const shipped = setUp.isUnlisted ? [] : setUp.shipped.map((name) => vendorPart(name));
  const all = [...found.map(({ part }) => part), ...shipped].sort((a, b) =>
    paths.compareCodeUnits(a.name, b.name),
  );
  // One link loop among the skills fails the scan, and dsh then sends no catalog at all.
  const at = found.find(({ path }) => isLinkLoop(session.files, path))?.part.source;
  const label = at ? paths.display(at.path, session) : '';
  const entries = at
    ? allLostTo({ at, label }, msg('No skill is listed while {0} is a link loop.', label), all)
    : all;
  const framed = [
    vendorPart('what a skill is'),
    { ...framingPart('opening tag', '<available_skills>'), prefix: '\n' },
    ...entries,
    { ...framingPart('closing tag', '</available_skills>'), suffix: '\n' },
    vendorPart('how to load a skill'),
  ];
  return { channel: { ...skillsChannel(entries.some(isSent) ? framed : entries), ...REMINDER } };
}
