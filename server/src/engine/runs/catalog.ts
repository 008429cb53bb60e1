import { Files } from '../../files/files';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import type { Location } from '../../files/source-file';
import { msg } from '../../i18n';
import { distinctBy, indexBy } from '../../lists';
import { isSent } from '../../model/assembly';
import { warning } from '../../model/cause';
import { sameFileAs, type PartStatus } from '../../model/parts';
import type { Session } from '../../model/session';
import type { CatalogForm, CatalogLayout, Finder, Found, Source } from '../../model/source';
import { readFrom } from './read-source';

/** A file of a source, before it is read. */
type Item = Pick<Found, 'source' | 'path'>;

interface Scan {
  readonly paths: readonly string[];
  readonly byIdentity: ReadonlyMap<string, readonly string[]>;
}

export function signatureOf({ root, settings, off, mount }: Source): string {
  return JSON.stringify([root, settings, off?.reason, mount]);
}

function isPublished({ source }: Item): boolean {
  return source.mount?.origin === 'project';
}

/** Who gets a source: the users of one plugin or collection, or else those who work in the project. */
function audienceOf({ mount }: Source): string | undefined {
  return mount?.origin === 'project' ? JSON.stringify(mount.plugin ?? {}) : undefined;
}

const narrowedTo = query((_: Files, catalog: Catalog, audience: string | undefined): Catalog => {
  const { form, sources, session } = catalog;
  const isKept = (source: Source): boolean =>
    audienceOf(source) === audience ||
    (audienceOf(source) === undefined && !paths.isWithin(session.root, source.root));
  return sources.every(isKept) ? catalog : new Catalog(form, sources.filter(isKept), session);
});

const scanOf = query((files: Files, finder: Finder, root: string): Scan => {
  const found = finder.find(files, root);
  return { paths: found, byIdentity: indexBy(found, (path) => files.identity(path)) };
});

/** An edit that leaves the name as it was goes no further. */
const nameOf = query((files: Files, finder: Finder, root: string, path: string) => {
  const file = finder.listedName && files.tryRead(path);
  return file && finder.listedName?.(file, root);
}, Object.is);

const pathsByName = query((files: Files, finder: Finder, root: string) =>
  indexBy(scanOf(files, finder, root).paths, (path) => nameOf(files, finder, root, path)),
);

const readingOf = query((session: Session, source: Source, path: string) =>
  readFrom(session, source, path),
);

const layoutOf = query((files: Files, catalog: Catalog): CatalogLayout =>
  catalog.form.layOut(catalog.session, catalog.entries()),
);

/**
 * The files that a harness lists, worked out on demand: asking about one reads only that file and
 * the names of the others. It caches only through `files`, so what it reads counts for whoever asks.
 */
export class Catalog {
  /** The sources whose roots exist, each root once. */
  readonly present: readonly Source[];

  constructor(
    readonly form: CatalogForm,
    readonly sources: readonly Source[],
    readonly session: Session,
  ) {
    const { files } = session;
    const existing = sources.filter(({ root, mount }) =>
      mount ? files.exists(root) : files.isFolder(root),
    );
    this.present = distinctBy(existing, ({ root, mount, kind, settings }) =>
      mount ? JSON.stringify([root, kind, mount, settings]) : files.key(root),
    );
  }

  /** The harness's own places, whether they exist or not. */
  get roots(): Source[] {
    return this.sources.filter(({ mount }) => !mount);
  }

  /** Equal for two catalogs of one harness that list the same. */
  get signature(): string {
    return JSON.stringify([this.sources[0]?.settings, this.present.map(signatureOf)]);
  }

  /** Whether it is that of a folder below the other's, with all of the other's sources. */
  extends(other: Catalog): boolean {
    if (other.form !== this.form || !paths.isWithin(other.session.cwd, this.session.cwd))
      return false;
    const own = new Set(this.present.map(signatureOf));
    return (
      other.session.cwd !== this.session.cwd &&
      other.present.every((source) => own.has(signatureOf(source)))
    );
  }

  /** The list of those who get this source. Users install one plugin, and get none of the project's own files. */
  forUsersOf(source: Source): Catalog {
    return narrowedTo(this.session.files, this, audienceOf(source));
  }

  /** One for those who work in the project, and one for the users of each plugin. Each has its own budget. */
  get byAudience(): Catalog[] {
    return distinctBy(this.present, audienceOf).map((source) => this.forUsersOf(source));
  }

  /** Every file that the harness would list from this source. */
  pathsIn(source: Source): readonly string[] {
    return this.scan(source).paths;
  }

  /** A file's entries before the catalog's budget: several if links lead to it, none if unseen. */
  entriesOf(path: string): Found[] {
    return this.itemsOf(path).map((item) => this.entry(item));
  }

  /** The other files of the same name. */
  namesakesOf(path: string): string[] {
    const all = this.itemsOf(path).flatMap((item) => this.sameNamed(item));
    return all.map((each) => each.path).filter((other) => !this.isSame(other, path));
  }

  /** Whether a file other than `path` has the name. */
  hasOther(name: string, path: string): boolean {
    return this.named(name).some((item) => !this.isSame(item.path, path));
  }

  /** The whole channel. This is the one step whose cost grows with the number of skills. */
  layOut(): CatalogLayout {
    return layoutOf(this.session.files, this);
  }

  entries(): Found[] {
    return this.present.flatMap((source) =>
      this.pathsIn(source).map((path) => this.entry({ path, source })),
    );
  }

  private isSame(one: string, other: string): boolean {
    return this.session.files.identity(one) === this.session.files.identity(other);
  }

  private scan({ root, finder }: Source): Scan {
    return scanOf(this.session.files, finder, root);
  }

  private itemsOf(path: string): Item[] {
    const identity = this.session.files.identity(path);
    return this.present.flatMap((source) =>
      (this.scan(source).byIdentity.get(identity) ?? []).map((found) => ({ path: found, source })),
    );
  }

  nameOf({ path, source: { finder, root } }: Item): string | undefined {
    return nameOf(this.session.files, finder, root, path);
  }

  /** All files of this one's name, itself among them, best first. */
  private sameNamed(item: Item): Item[] {
    const name = item.source.off ? undefined : this.nameOf(item);
    const all = name === undefined ? [] : this.named(name);
    // The project's own skill stands in for a copy in the home, and gives way to one in the project.
    const isHere = ({ path, source }: Item): boolean =>
      !source.mount && paths.isWithin(this.session.root, path);
    const isFirst = all.length > 1 && !all.some(isHere);
    return isFirst
      ? [...all.filter(isPublished), ...all.filter((each) => !isPublished(each))]
      : all;
  }

  private named(name: string): Item[] {
    return this.present.flatMap((source) => {
      if (source.off || !source.finder.listedName) return [];
      const found = pathsByName(this.session.files, source.finder, source.root).get(name) ?? [];
      return found.map((path) => ({ path, source }));
    });
  }

  private entry({ source, path }: Item): Found {
    const found = readingOf(this.session, source, path);
    const clash = this.clashOf(found);
    return clash ? { ...found, part: { ...found.part, ...clash } } : found;
  }

  /** Nothing where no other file of its name changes anything for it. */
  private clashOf(found: Found): PartStatus | undefined {
    const { path, part } = found;
    const [winner, ...others] = this.sameNamed(found);
    const isWinner = winner?.path === path;
    const namesake = isWinner ? others.find((other) => !this.isSame(other.path, path)) : winner;
    const isUndecided = this.form.clash === 'unknown';
    if (!namesake || (isWinner && !isUndecided)) return undefined;

    const anchorOf = (each: Found): Location =>
      each.part.source ?? { path: each.path, start: 0, end: 0 };
    const label = paths.display(namesake.path, this.session);
    const link = { at: anchorOf(readingOf(this.session, namesake.source, namesake.path)), label };
    if (this.isSame(namesake.path, path)) return sameFileAs(link);
    if (isPublished(found) !== isPublished(namesake)) {
      const reason = msg('{0} has the same name, and is taken for the same skill.', label);
      return isWinner ? undefined : { status: 'duplicate', reason, overriddenBy: link };
    }
    const effect = isUndecided
      ? msg('keep only one of two skills, and files cannot tell which')
      : part.kind === 'skill'
        ? msg('never list this skill')
        : msg('never use this file');
    const reason = msg('{0} has the same name, `{1}`.', label, part.name);
    const details = { advice: msg('Rename or remove one of them.'), related: [link] };
    const causes = [
      ...(part.causes ?? []),
      warning('shadowed', anchorOf(found), effect, reason, details),
    ];
    if (isWinner) return isSent(part) ? { status: part.status, causes } : undefined;
    return { status: 'overridden', reason, overriddenBy: isUndecided ? undefined : link, causes };
  }
}
