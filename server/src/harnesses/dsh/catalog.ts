import { framingPart, isSent, vendorPart, type Part } from '../../model/assembly';
import { sameJson } from '../../files/files';
import { compareCodeUnits } from '../../files/paths';
import type { Session } from '../../model/harness';
import type { CatalogLayout, CatalogSpec } from '../../model/source';
import { absenceOf, activeRows, compositionOf, type Absence } from './composition';
import { unlessLooping } from './link-loops';
import { configOf } from './rows';
import { AUTHORING_PRESET } from './shipped';
import { entryOf } from './skill';
import { FINDERS, skillRootsOf, type RankedRoot } from './skill-roots';
import { REMINDER_CLOSE, REMINDER_OPEN } from './text';

const DESCRIPTION_LIMIT = 500;

/** All of the composition that the catalog depends on, so that editing a persona redoes no skill. */
interface Settings {
  readonly roots: readonly RankedRoot[];
  readonly limit: number;
  readonly off?: Absence;
  readonly shipped: readonly string[];
}

export function catalog(session: Session): CatalogSpec {
  const compute = (): Settings => settingsOf(session);
  const { roots, ...settings } = session.files.memo(catalog, session.key, compute, sameJson);
  const { limit, off, shipped } = settings;
  return {
    roots: roots.map(({ path, kind }) => ({
      path,
      finder: FINDERS[kind],
      isReadOnly: kind === 'bundled',
    })),
    clash: 'first-wins',
    settings: JSON.stringify(settings),
    entry(file, root) {
      const part = entryOf(file, root.finder === FINDERS.bundled, limit);
      return off && isSent(part)
        ? { ...part, status: 'disabled', cut: undefined, causes: [], ...off }
        : part;
    },
    layOut: (entries) =>
      layOut(unlessLooping(session, [...entries, ...shipped.map((name) => vendorPart(name))])),
  };
}

function settingsOf(session: Session): Settings {
  const composition = compositionOf(session);
  const [tool] = activeRows(composition, 'tool-skill');
  const limit = configOf(tool).number('catalogDescriptionMaxLength') ?? DESCRIPTION_LIMIT;
  return {
    roots: skillRootsOf(session, composition),
    limit: Math.max(3, limit),
    off: absenceOf(composition, 'tool-skill') ?? absenceOf(composition, 'skill-filesystem'),
    shipped: composition.preset?.id === AUTHORING_PRESET.id ? AUTHORING_PRESET.skills : [],
  };
}

function layOut(entries: Part[]): CatalogLayout {
  entries.sort((a, b) => compareCodeUnits(a.name, b.name));
  const framed = [
    vendorPart('what a skill is'),
    { ...framingPart('opening tag', '<available_skills>'), prefix: '\n' },
    ...entries,
    { ...framingPart('closing tag', '</available_skills>'), suffix: '\n' },
    vendorPart('how to load a skill'),
  ];
  return {
    channel: {
      id: 'skills',
      parts: entries.some(isSent) ? framed : entries,
      separator: '\n',
      open: `${REMINDER_OPEN}\n`,
      close: `\n${REMINDER_CLOSE}`,
    },
  };
}
