// From a harness's sources to what it sends.
import { query } from '../../files/query';
import { msg } from '../../i18n';
import type { Assembly, Part } from '../../model/assembly';
import type { Assembler } from '../../model/harness';
import { KINDS, type Kind } from '../../model/kinds';
import type { Session } from '../../model/session';
import type { CatalogLayout, Found, Mounted, Source } from '../../model/source';
import { asCollection } from '../project/installs';
import { Catalog } from './catalog';
import { readFrom } from './read-source';

/** A fault in one harness must not take the others' results with it. */
function orRefusal(assembler: Assembler, assemble: () => Assembly): Assembly {
  try {
    return assemble();
  } catch (error) {
    const message = msg('Preamble failed to model {0}: {1}', assembler.title, String(error));
    return { channels: [], refusals: [{ message, isOwnFailure: true }] };
  }
}

/** Its own sources, then what each installed folder adds. */
const withMounts = query((assembler: Assembler, session: Session): Mounted => {
  const own = assembler.sources?.(session) ?? [];
  const mounts = (own.length > 0 ? session.installs() : []).map(
    (install) =>
      assembler.mount?.(session, install) ?? {
        sources: asCollection(own, install),
        causes: [],
        configFiles: [],
      },
  );
  return {
    sources: [...own, ...mounts.flatMap(({ sources }) => sources)],
    causes: mounts.flatMap(({ causes }) => causes),
    configFiles: mounts.flatMap(({ configFiles }) => configFiles),
  };
});

/** Where it looks at the start. */
export function sourcesOf(assembler: Assembler, session: Session): readonly Source[] {
  return withMounts(assembler, session).sources;
}

/** The files of those sources whose text is sent whole. Listed ones are the catalog's to read. */
function foundBy(session: Session, sources: readonly Source[]): Found[] {
  return sources
    .filter(({ kind }) => KINDS[kind].form !== 'listed')
    .flatMap((source) =>
      source.finder.find(session.files, source.root).map((path) => readFrom(session, source, path)),
    )
    .filter(({ source, file }) => file || !source.off);
}

export const foundAtStart = query((assembler: Assembler, session: Session): readonly Found[] =>
  foundBy(session, sourcesOf(assembler, session)),
);

/** Everything but the catalog, so that an edit of a skill redoes none of it. */
export const baseAssemblyOf = query((assembler: Assembler, session: Session): Assembly =>
  orRefusal(assembler, () => {
    const own = assembler.assemble(session, foundAtStart(assembler, session));
    const { causes, configFiles } = withMounts(assembler, session);
    if (configFiles.length === 0) return own;
    return {
      ...own,
      causes: [...(own.causes ?? []), ...causes],
      configFiles: [...(own.configFiles ?? []), ...configFiles],
    };
  }),
);

export const catalogsOf = query((assembler: Assembler, session: Session): readonly Catalog[] =>
  (assembler.catalogs ?? []).flatMap((form) => {
    const listed = sourcesOf(assembler, session).filter(({ kind }) => form.kinds.includes(kind));
    return listed.length > 0 ? new Catalog(form, listed, session) : [];
  }),
);

/** The one that lists this kind of file. */
export function catalogOf(
  assembler: Assembler,
  session: Session,
  kind: Kind = 'skill',
): Catalog | undefined {
  return catalogsOf(assembler, session).find(({ form }) => form.kinds.includes(kind));
}

export function catalogLayoutsOf(assembler: Assembler, session: Session): CatalogLayout[] {
  return catalogsOf(assembler, session).map((catalog) => catalog.layOut());
}

export function entriesOf(assembler: Assembler, session: Session): Part[] {
  return catalogLayoutsOf(assembler, session).flatMap(({ channel }) => channel.parts);
}

/** Its first request, with the channels in its own order and under their roles. */
export function assemblyOf(assembler: Assembler, session: Session): Assembly {
  const base = baseAssemblyOf(assembler, session);
  const lists = catalogLayoutsOf(assembler, session);
  const channels = [...base.channels, ...lists.map(({ channel }) => channel)];
  const all = [base, ...lists];
  return {
    ...base,
    channels: (base.slots ?? assembler.slots).flatMap((slot) =>
      channels.filter(({ id }) => id === slot.id).map((channel) => ({ ...channel, ...slot })),
    ),
    causes: [...(base.causes ?? []), ...lists.flatMap(({ overflow }) => overflow ?? [])],
    budgets: [...(base.budgets ?? []), ...lists.flatMap(({ budget }) => budget ?? [])],
    refusals: all.flatMap(({ refusals = [] }) => refusals),
    assumptions: [
      session.release.note ?? [],
      ...all.map(({ assumptions = [] }) => assumptions),
    ].flat(),
  };
}
