import type { Cause } from '../model/cause';
import { isSent, type Part } from '../model/assembly';
import { LIMITS } from '../files/limits';
import * as paths from '../files/paths';
import { t } from '../i18n';
import type { Session } from '../model/harness';
import type { CatalogLayout, CatalogSpec, SkillFinder, SkillRoot } from '../model/source';
import { unreadablePart } from '../model/unreadable';

interface Found {
  readonly path: string;
  readonly root: SkillRoot;
}

interface Scan {
  readonly paths: readonly string[];
  readonly byIdentity: ReadonlyMap<string, readonly string[]>;
}

/** Each finder's index of names needs a query of its own. */
const nameQueries = new WeakMap<SkillFinder, object>();

let catalogs = 0;

/**
 * A harness's skills, worked out on demand: asking about one skill reads only that skill and its
 * rivals for the name. It caches only through `files`, so what it reads counts for whoever asks.
 */
export class Catalog {
  /** The roots that exist, each once. */
  readonly roots: readonly SkillRoot[];
  private readonly id = ++catalogs;

  constructor(
    readonly spec: CatalogSpec,
    readonly session: Session,
  ) {
    const { files } = session;
    this.roots = spec.roots.filter(
      ({ path }, index) =>
        files.isFolder(path) &&
        spec.roots.findIndex((other) => files.key(other.path) === files.key(path)) === index,
    );
  }

  /** Equal for two catalogs of one harness that list the same. */
  get signature(): string {
    return JSON.stringify([this.spec.settings, this.roots.map(({ path }) => path)]);
  }

  /** Every file that the harness takes for a skill. */
  paths(): string[] {
    return this.roots.flatMap((root) => this.scan(root).paths);
  }

  /** A file's entries before the catalog's budget: several if links lead to it, none if unseen. */
  entriesOf(path: string): Part[] {
    const identity = this.session.files.identity(path);
    return this.roots.flatMap((root) =>
      (this.scan(root).byIdentity.get(identity) ?? []).map((found) =>
        this.entry({ path: found, root }),
      ),
    );
  }

  /** The other files that claim the same name. */
  rivalsOf(path: string): string[] {
    const identity = this.session.files.identity(path);
    return this.roots
      .flatMap((root) =>
        (this.scan(root).byIdentity.get(identity) ?? []).flatMap((found) =>
          this.claimants({ path: found, root }),
        ),
      )
      .map((rival) => rival.path)
      .filter((rival) => this.session.files.identity(rival) !== identity);
  }

  /** Whether a file other than `path` claims the name. */
  isClaimed(name: string, path: string): boolean {
    const { files } = this.session;
    return this.named(name).some((found) => files.identity(found.path) !== files.identity(path));
  }

  /** The entry that a skill from elsewhere would have in the best root. */
  entryIfInstalled(path: string): Part | undefined {
    const [best] = this.spec.roots;
    if (!best) return undefined;
    return this.alone({ path, root: { ...best, path: paths.dirname(paths.dirname(path)) } });
  }

  /** The whole channel. This is the one step whose cost grows with the number of skills. */
  layOut(): CatalogLayout {
    return this.spec.layOut(
      this.roots.flatMap((root) => this.scan(root).paths.map((path) => this.entry({ path, root }))),
    );
  }

  private scan({ path: root, finder }: SkillRoot): Scan {
    const { files } = this.session;
    return files.memo(finder, root, () => {
      const found = finder.find(files, root).slice(0, LIMITS.agentFiles);
      const byIdentity = new Map<string, string[]>();
      for (const path of found) {
        const identity = files.identity(path);
        byIdentity.set(identity, [...(byIdentity.get(identity) ?? []), path]);
      }
      return { paths: found, byIdentity };
    });
  }

  private nameOf({ path, root }: Found): string | undefined {
    const file = this.session.files.tryRead(path);
    return file && root.finder.nameOf(file, root.path);
  }

  /** All who claim this skill's name, itself among them, best first. */
  private claimants(found: Found): Found[] {
    const name = this.spec.clash === 'all-listed' ? undefined : this.nameOf(found);
    return name === undefined ? [] : this.named(name);
  }

  private named(name: string): Found[] {
    return this.roots.flatMap((root) => {
      const query = nameQueries.get(root.finder) ?? {};
      nameQueries.set(root.finder, query);
      const all = (): readonly string[] => this.scan(root).paths;
      const nameOf = (path: string): string | undefined => this.nameOf({ path, root });
      return this.session.files.graph
        .named(query, root.path, all, nameOf, name)
        .map((path) => ({ path, root }));
    });
  }

  private alone({ path, root }: Found): Part {
    const file = this.session.files.read(path);
    if (!file.fault) return this.spec.entry(file, root);
    return unreadablePart('skill', paths.basename(paths.dirname(path)), path, file);
  }

  private entry(found: Found): Part {
    const key = `${this.id} ${this.roots.indexOf(found.root)} ${found.path}`;
    return this.session.files.memo(Catalog, key, () => this.amongRivals(found));
  }

  private amongRivals(found: Found): Part {
    const part = this.alone(found);
    const [winner, ...others] = this.claimants(found);
    if (!winner || others.length === 0) return part;
    const { files } = this.session;
    const isSameFile = ({ path }: Found): boolean =>
      files.identity(path) === files.identity(found.path);
    const isWinner = winner.path === found.path;
    const rival = isWinner ? others.find((other) => !isSameFile(other)) : winner;
    if (!rival || (isWinner && this.spec.clash === 'first-wins')) return part;

    const label = paths.display(rival.path, this.session);
    const link = { at: this.alone(rival).source ?? { path: rival.path, start: 0, end: 0 }, label };
    if (isSameFile(rival)) {
      const reason = t('It is the same file as {0}.', label);
      return { ...part, status: 'duplicate', reason, overriddenBy: link, causes: [] };
    }
    const isUndecided = this.spec.clash === 'unknown';
    const cause: Cause = {
      code: 'shadowed',
      at: part.source ?? { path: found.path, start: 0, end: 0 },
      severity: 'warning',
      effect: isUndecided
        ? t('keep only one of two skills, and files cannot tell which')
        : t('never list this skill'),
      reason: t('{0} has the same name, `{1}`.', label, part.name),
      advice: t('Rename or remove one of them.'),
      related: [link],
    };
    const causes = [...(part.causes ?? []), cause];
    if (isWinner) return isSent(part) ? { ...part, causes } : part;
    const overriddenBy = isUndecided ? undefined : link;
    return { ...part, status: 'overridden', reason: cause.reason, overriddenBy, causes };
  }
}
