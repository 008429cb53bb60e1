// Read from the source of QwenPaw and of AgentScope, which lists its skills. None of it was run.
import type { Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { framingPart, isSent, vendorPart, type Part } from '../../model/assembly';
import { itemsOf, scalarOf, stringOf, valueAt } from '../../syntax/data';
import { skillDocument, type SkillDocument } from '../../syntax/skill';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { listOf, t } from '../../i18n';
import type { Session } from '../../model/harness';
import type { CatalogLayout, CatalogSpec, SkillFinder } from '../../model/source';
import { isPresent } from '../../files/search';
import * as causes from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import { encodingCause, isNotText } from '../../model/unreadable';
import { MANIFEST_FILE, readManifest, type ManifestEntry } from './config';
import { workspaceOf } from './workspace';

/** The chat channel that is assumed: QwenPaw's own web page. */
const CHANNEL = 'console';
const METADATA_NAMESPACES = ['openclaw', 'qwenpaw', 'clawdbot'];

const FINDER: SkillFinder = {
  find(files, root) {
    const { entries } = readManifest(files, paths.dirname(root));
    // A skill that is switched off must not take a name from one that is on.
    const rank = (name: string): number => (isOn(entries.get(name)) ? 0 : 1);
    return files
      .list(root)
      .toSorted((a, b) => rank(a.name) - rank(b.name))
      .map(({ name }) => paths.join(root, name, 'SKILL.md'))
      .filter((path) => files.isFolder(paths.dirname(path)) && isPresent(files, path));
  },
  nameOf: (file) =>
    rejectionsOf(file).length > 0 ? undefined : valueOf(skillDocument(file), 'name'),
};

export function catalog(session: Session): CatalogSpec | undefined {
  const workspace = workspaceOf(session);
  if (workspace === undefined) return undefined;
  const root = paths.child(workspace, 'skills');
  return {
    roots: [{ path: root, finder: FINDER }],
    clash: 'first-wins',
    entry(file, { path }) {
      const part = entryOf(file);
      // A skill from elsewhere is judged as if it were installed and switched on.
      if (path !== root) return part;
      const entry = readManifest(session.files, workspace).entries.get(
        skillDocument(file).placeName,
      );
      return isOn(entry) ? part : switchedOff(part, entry);
    },
    layOut,
  };
}

function isOn(entry: ManifestEntry | undefined): boolean {
  if (!entry?.enabled) return false;
  return (
    entry.channels.length === 0 || entry.channels.some((name) => ['all', CHANNEL].includes(name))
  );
}

function switchedOff(part: Part, entry: ManifestEntry | undefined): Part {
  const reason = entry?.enabled
    ? t('`skill.json` enables it only for these channels: {0}.', listOf(entry.channels))
    : t('`skill.json` does not enable it.');
  const decidedBy = entry && { at: entry.at, label: MANIFEST_FILE };
  return isSent(part) ? { ...part, status: 'disabled', reason, decidedBy } : part;
}

/** Python takes any value that is not false or empty, as text. */
function valueOf(skill: SkillDocument, name: string): string | undefined {
  const node = skill.field(name)?.value;
  if (node?.kind === 'scalar') return node.value ? node.typed : undefined;
  const isEmpty = !node || (node.kind === 'list' ? node.items : node.fields).length === 0;
  return isEmpty ? undefined : skill.file.text.slice(node.start, node.end);
}

function rejectionsOf(file: SourceFile): Cause[] {
  if (isNotText(file)) return [encodingCause(file, 'drops')];
  const skill = skillDocument(file);
  const skips = causes.skips();
  if (!skill.frontmatter) {
    const effect = t('show this skill in its list but never use it');
    return [causes.noFrontmatter(skill, { ...skips, effect })];
  }
  const delimiters = skill.frontmatter.faults
    .filter(({ kind }) => kind === 'text-before' || kind === 'unclosed')
    .map((fault) => causes.badDelimiter(skill, fault, skips));
  if (file.hasBom) delimiters.push(causes.bomBeforeFrontmatter(skill, skips));
  if (delimiters.length > 0) return delimiters;
  const faults = skill.yamlFaults.filter(({ kind }) => kind !== 'duplicate-key');
  if (faults.length > 0) return faults.map((fault) => causes.badYaml(skill, fault, skips));
  return (['name', 'description'] as const)
    .filter((key) => valueOf(skill, key) === undefined)
    .map((key) => causes.missingField(skill, key, skips));
}

/** The programs and variables that a skill needs must be named by strings. */
function badRequirements(skill: SkillDocument): Cause[] {
  const metadata = skill.field('metadata')?.value;
  const requires = [
    ...METADATA_NAMESPACES.map((namespace) => valueAt(metadata, namespace, 'requires')),
    valueAt(metadata, 'requires'),
    skill.field('requires')?.value,
  ].find((node) => node && scalarOf(node) !== null);
  const item = [requires, valueAt(requires, 'bins'), valueAt(requires, 'env')]
    .flatMap(itemsOf)
    .find((each) => stringOf(each) === undefined);
  if (!item) return [];
  const reason = t(
    'Each item of `requires` must be a string. One that is not has been reported to make every message fail.',
  );
  return [{ code: 'field', at: skill.file.at(item), severity: 'error', reason }];
}

function entryOf(file: SourceFile): Part {
  const skill = skillDocument(file);
  const name = valueOf(skill, 'name') ?? skill.placeName;
  const description = fieldText(skill, 'description', valueOf(skill, 'description') ?? '');
  const pointer = `\nCheck "${paths.dirname(file.path)}/SKILL.md" for how to use this skill`;
  const rejections = rejectionsOf(file);
  return {
    kind: 'skill',
    name,
    status: rejections.length > 0 ? 'dropped' : 'loaded',
    text: MappedText.join(['## ', fieldText(skill, 'name', name), '\n', description, pointer]),
    source: causes.skillAnchor(skill),
    causes: rejections.length > 0 ? rejections : badRequirements(skill),
    // The model reads the file itself.
    skill: { description, body: () => MappedText.of(file) },
  };
}

function layOut(entries: readonly Part[]): CatalogLayout {
  const head = [framingPart('heading', '# Agent Skills'), vendorPart('how to use a skill')];
  const parts = entries.some(isSent) ? [...head, ...entries] : entries;
  const assumption = t(
    'The skill list, which ends the system prompt, is read from source and not verified. The `{0}` channel is assumed.',
    CHANNEL,
  );
  return {
    channel: { id: 'skills', parts, separator: '\n' },
    assumptions: entries.length > 0 ? [assumption] : [],
  };
}
