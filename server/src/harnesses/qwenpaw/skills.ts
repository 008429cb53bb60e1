// Read from the source of QwenPaw and of AgentScope, which lists its skills. None of it was run.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { listOf, t } from '../../i18n';
import { framingPart, isSent, vendorPart, type Part } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import type { CatalogLayout, Finder, Found, Source } from '../../model/source';
import { encodingCause, isNotText } from '../../model/unreadable';
import { itemsOf, scalarOf, stringOf, stringsOf, valueAt, type DataNode } from '../../syntax/data';
import { skillDocument, type SkillDocument } from '../../syntax/skill';
import { blockCauses, unreadCauses, yamlCauses } from '../kit/diagnosis';
import { skillsInFolders } from '../kit/discovery';
import { claimsBy, skillEntry, skillsChannel, type SkillReading } from '../kit/entries';
import { pythonText } from '../kit/python';
import { noFrontmatter, skips } from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import { manifestOf } from './config';

/** The chat channel that is assumed: QwenPaw's own web page. */
const CHANNEL = 'console';
const METADATA_NAMESPACES = ['openclaw', 'qwenpaw', 'clawdbot'];

const FINDER: Finder = {
  find(files, root) {
    const manifest = manifestOf(files, paths.dirname(root));
    // A skill that is switched off must not take a name from one that is on.
    const rank = (name: string): number => (whyOff(manifest.get(name)?.value) ? 1 : 0);
    const names = files.list(root).map(({ name }) => name);
    names.sort((a, b) => rank(a) - rank(b));
    return skillsInFolders(files, root, names);
  },
  claimOf: claimsBy(readSkill),
};

export function skillSource({ files }: Session, workspace: string): Source {
  const root = paths.child(workspace, 'skills');
  const read = (file: SourceFile, from: string): Part => {
    const pointer = `\nCheck "${paths.dirname(file.path)}/SKILL.md" for how to use this skill`;
    const part = skillEntry(file, readSkill(file), {
      line: (name, about) => ['## ', name, '\n', about, pointer],
    });
    const entry = manifestOf(files, workspace).get(skillDocument(file).placeName);
    // A skill from elsewhere is judged as if it were installed and switched on.
    const reason = from === root && isSent(part) && whyOff(entry?.value);
    const decidedBy = entry && { at: entry.file.at(entry.key), label: 'skill.json' };
    return reason ? { ...part, status: 'disabled', reason, decidedBy } : part;
  };
  return { kind: 'skill', root, finder: FINDER, read };
}

function whyOff(entry: DataNode | undefined): string | undefined {
  if (!scalarOf(valueAt(entry, 'enabled'))) return t('`skill.json` does not enable it.');
  const channels = stringsOf(valueAt(entry, 'channels'));
  if (channels.length === 0 || channels.some((name) => ['all', CHANNEL].includes(name)))
    return undefined;
  return t('`skill.json` enables it only for these channels: {0}.', listOf(channels));
}

function readSkill(file: SourceFile): SkillReading {
  const skill = skillDocument(file);
  return {
    name: fieldText(skill, 'name', valueOf(skill, 'name') ?? skill.placeName),
    description: fieldText(skill, 'description', valueOf(skill, 'description') ?? ''),
    rejections: isNotText(file) ? [encodingCause(file, 'drops')] : rejectionsOf(skill),
    causes: badRequirements(skill),
    // The model reads the file itself.
    body: () => MappedText.of(file),
  };
}

function valueOf(skill: SkillDocument, name: string): string | undefined {
  return pythonText(skill.field(name)?.value) || undefined;
}

function rejectionsOf(skill: SkillDocument): Cause[] {
  const effect = t('show this skill in its list but never use it');
  if (!skill.frontmatter) return [noFrontmatter(skill, { ...skips(), effect })];
  const stages = [
    blockCauses(skill, { passes: ['blank-before', 'delimiter-space'], mindsBom: true }),
    yamlCauses(skill, ['duplicate-key']),
    unreadCauses(skill, {
      name: valueOf(skill, 'name'),
      description: valueOf(skill, 'description'),
    }),
  ];
  return stages.find((causes) => causes.length > 0) ?? [];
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

export function layOut(_: Session, found: readonly Found[]): CatalogLayout {
  const entries = found.map(({ part }) => part);
  const head = [framingPart('heading', '# Agent Skills'), vendorPart('how to use a skill')];
  const parts = entries.some(isSent) ? [...head, ...entries] : entries;
  const assumption = t(
    'The skill list, which ends the system prompt, is read from source and not verified. The `{0}` channel is assumed.',
    CHANNEL,
  );
  return { channel: skillsChannel(parts), assumptions: entries.length > 0 ? [assumption] : [] };
}
