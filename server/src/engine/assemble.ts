// From a harness's sources to what it sends.
import { t } from '../i18n';
import type { Assembly } from '../model/assembly';
import type { Event } from '../model/events';
import type { Assembler } from '../model/harness';
import { KINDS } from '../model/kinds';
import type { Session } from '../model/session';
import type { CatalogLayout, Found, Source } from '../model/source';
import { Catalog } from './catalog';
import { readFrom } from './read-source';

function keyOf(assembler: Assembler, session: Session): string {
  return `${assembler.id}\n${session.key}`;
}

/** A fault in one harness must not take the others' results with it. */
function orRefusal(assembler: Assembler, assemble: () => Assembly): Assembly {
  try {
    return assemble();
  } catch (error) {
    const message = t('Preamble failed to model {0}: {1}', assembler.title, String(error));
    return { channels: [], refusals: [{ message }] };
  }
}

/** Where it looks at the start. */
export function sourcesOf(assembler: Assembler, session: Session): readonly Source[] {
  const key = keyOf(assembler, session);
  return session.files.memo(sourcesOf, key, () => assembler.sources?.(session, []) ?? []);
}

/** The files of those sources whose text is sent whole. Listed ones are the catalog's to read. */
export function foundBy(session: Session, sources: readonly Source[]): Found[] {
  return sources
    .filter(({ kind }) => KINDS[kind].form !== 'listed')
    .flatMap((source) =>
      source.finder.find(session.files, source.root).map((path) => readFrom(session, source, path)),
    )
    .filter(({ source, file }) => file || !source.off);
}

export function foundAtStart(assembler: Assembler, session: Session): readonly Found[] {
  const key = keyOf(assembler, session);
  return session.files.memo(foundAtStart, key, () =>
    foundBy(session, sourcesOf(assembler, session)),
  );
}

/** Everything but the catalog, so that an edit of a skill redoes none of it. */
export function baseAssemblyOf(assembler: Assembler, session: Session): Assembly {
  return session.files.memo(baseAssemblyOf, keyOf(assembler, session), () =>
    orRefusal(assembler, () => assembler.assemble(session, foundAtStart(assembler, session))),
  );
}

/** The same once these events have happened; nothing if they make it read no other file. */
export function baseAssemblyAfter(
  assembler: Assembler,
  session: Session,
  events: readonly Event[],
): Assembly | undefined {
  const later = foundBy(
    session,
    assembler.sources?.(session, events).filter(({ when }) => when) ?? [],
  );
  if (later.length === 0) return undefined;
  return orRefusal(assembler, () =>
    assembler.assemble(session, [...foundAtStart(assembler, session), ...later]),
  );
}

export function catalogOf(assembler: Assembler, session: Session): Catalog | undefined {
  return session.files.memo(catalogOf, keyOf(assembler, session), () => {
    const listed = sourcesOf(assembler, session).filter(
      ({ kind }) => KINDS[kind].form === 'listed',
    );
    return assembler.catalog && listed.length > 0
      ? new Catalog(assembler.catalog, listed, session)
      : undefined;
  });
}

export function catalogLayoutOf(assembler: Assembler, session: Session): CatalogLayout | undefined {
  return session.files.memo(catalogLayoutOf, keyOf(assembler, session), () =>
    catalogOf(assembler, session)?.layOut(),
  );
}

/** Its first request, with the channels in its own order and under their roles. */
export function assemblyOf(assembler: Assembler, session: Session): Assembly {
  const base = baseAssemblyOf(assembler, session);
  const skills = catalogLayoutOf(assembler, session);
  const channels = [...base.channels, ...(skills ? [skills.channel] : [])];
  return {
    ...base,
    channels: (base.slots ?? assembler.slots).flatMap((slot) =>
      channels.filter(({ id }) => id === slot.id).map((channel) => ({ ...channel, ...slot })),
    ),
    causes: [...(base.causes ?? []), ...(skills?.overflow ? [skills.overflow] : [])],
    budgets: [...(base.budgets ?? []), ...(skills?.budget ? [skills.budget] : [])],
    assumptions: [session.release.note, base.assumptions, skills?.assumptions].flatMap(
      (each) => each ?? [],
    ),
  };
}
