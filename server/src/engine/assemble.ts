import type { Assembly, ChannelId, Slot } from '../model/assembly';
import type { Assembler, Session } from '../model/harness';
import { Catalog } from './catalog';
import type { CatalogLayout } from '../model/source';
import { t } from '../i18n';

function keyOf(assembler: Assembler, session: Session): string {
  return `${assembler.id}\n${session.key}`;
}

/** Everything but the skills. */
export function baseAssemblyOf(assembler: Assembler, session: Session): Assembly {
  return session.files.memo(baseAssemblyOf, keyOf(assembler, session), () => {
    try {
      return assembler.assemble(session);
    } catch (error) {
      // A fault in one harness must not take the others' results with it.
      const message = t('Preamble failed to model {0}: {1}', assembler.title, String(error));
      return { channels: [], refusals: [{ message }] };
    }
  });
}

export function catalogOf(assembler: Assembler, session: Session): Catalog | undefined {
  return session.files.memo(catalogOf, keyOf(assembler, session), () => {
    const spec = assembler.catalog?.(session);
    return spec && new Catalog(spec, session);
  });
}

export function catalogLayoutOf(assembler: Assembler, session: Session): CatalogLayout | undefined {
  return session.files.memo(catalogLayoutOf, keyOf(assembler, session), () =>
    catalogOf(assembler, session)?.layOut(),
  );
}

function plainSlot(id: ChannelId): Slot {
  return id === 'tools' ? { id } : { id, role: id === 'system' ? id : 'user' };
}

/** All that the harness sends, with the channels in its own order and under their roles. */
export function assemblyOf(assembler: Assembler, session: Session): Assembly {
  const base = baseAssemblyOf(assembler, session);
  const skills = catalogLayoutOf(assembler, session);
  const channels = [...base.channels, ...(skills ? [skills.channel] : [])];
  return {
    ...base,
    channels: (base.slots ?? assembler.channelOrder.map(plainSlot)).flatMap((slot) =>
      channels.filter(({ id }) => id === slot.id).map((channel) => ({ ...channel, ...slot })),
    ),
    causes: [...(base.causes ?? []), ...(skills?.overflow ? [skills.overflow] : [])],
    budgets: [...(base.budgets ?? []), ...(skills?.budget ? [skills.budget] : [])],
    assumptions: [...(base.assumptions ?? []), ...(skills?.assumptions ?? [])],
  };
}
