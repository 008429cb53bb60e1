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
import { configOf } from './row';
import { AUTHORING_PRESET } from './shipped';
import { entryOf } from './skill';
import { FINDERS, skillRootsOf } from './skill-roots';
import { loaded, resultLimitOf } from './steps';

const DESCRIPTION_LIMIT = 500;

/** All of the composition that the catalog depends on, so that editing a persona redoes no skill. */
const setUpOf = perSession((session) => {
  const composition = compositionOf(session);
  const tool = configOf(activeRows(composition, 'tool-skill')[0]);
  return {
    roots: skillRootsOf(session),
    limit: Math.max(3, tool.number('catalogDescriptionMaxLength') ?? DESCRIPTION_LIMIT),
    resultLimit: resultLimitOf(composition),
    off: absenceOf(composition, 'tool-skill') ?? absenceOf(composition, 'skill-filesystem'),
    shipped: isAuthoring(composition.preset) ? AUTHORING_PRESET.skills : [],
  };
}, sameJson);

export function skillSources(session: Session): Source[] {
  const { roots, limit, resultLimit, off, shipped } = setUpOf(session);
  const settings = JSON.stringify([limit, resultLimit, off, shipped]);
  return roots.map(({ root, scope }) => {
    const read = (file: SourceFile): Part => {
      const entry = entryOf(file, scope === 'bundled', limit);
      const mayBeCut = file.size > (resultLimit ?? Infinity) / 2;
      const part = withBodyCauses(entry, () =>
        mayBeCut ? loaded({ entry, file }, resultLimit).causes : [],
      );
      if (scope === 'unscanned') return { ...part, ...unscanned(compositionOf(session), file) };
      return isSent(part) ? switchedOff(part, off) : part;
    };
    const isReadOnly = scope === 'bundled' || scope === 'unscanned';
    return { kind: 'skill', root, finder: FINDERS[scope], read, settings, isReadOnly };
  });
}

export function layOut(session: Session, found: readonly Found[]): CatalogLayout {
  const shipped = setUpOf(session).shipped.map((name) => vendorPart(name));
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
