import type { Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import type { Part } from '../../model/assembly';
import { scalarOf } from '../../syntax/data';
import { skillDocument, type SkillDocument } from '../../syntax/skill';
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import type { CatalogSpec } from '../../model/source';
import { unitsOf } from '../kit/code-points';
import { descriptionCut, skillAnchor, skips } from '../kit/skill-causes';
import { entryText, layOut } from './catalog-layout';
import { configOf, type Config } from './config';
import { readSkill } from './skill-file';
import { rootsOf } from './skill-roots';
import { pluginNameOf, switchedOffBy } from './skill-switches';
import { onOneLine } from './white-space';

const DESCRIPTION_LIMIT = 1_024;
const ELLIPSIS = '...';

export function catalog(session: Session): CatalogSpec {
  const config = configOf(session);
  const roots = rootsOf(session, config);
  const describes = scalarOf(config.get('features', 'omit_skill_descriptions')?.node) === false;
  return {
    roots: roots.filter(({ scope }) => scope !== 'bundled'),
    clash: 'all-listed',
    settings: config.layers.map(({ file }) => file.path).join('\n'),
    hasBudget: true,
    entry: (file) => entryOf(session, config, file, describes),
    layOut: (entries) => layOut({ session, config, roots, describes }, entries),
  };
}

function entryOf(session: Session, config: Config, file: SourceFile, describes: boolean): Part {
  const { files } = session;
  const skill = skillDocument(file);
  const base = { kind: 'skill', source: skillAnchor(skill) } as const;
  const lost = { ...base, name: skill.placeName, text: MappedText.EMPTY };
  if (files.isLink(file.path))
    return { ...lost, status: 'unseen', causes: [linkedFile(session, file)] };
  const reading = readSkill(file);
  if (reading.faults) return { ...lost, status: 'dropped', causes: reading.faults };

  const folder = files.realPath(paths.dirname(file.path));
  const own =
    reading.name.length > 0 ? reading.name : onOneLine(new MappedText(paths.basename(folder)));
  const plugin = pluginNameOf(files, folder);
  const name = plugin === undefined ? own : MappedText.join([plugin, ':', own]);
  const body = (): MappedText => MappedText.withBom(file);
  const bare: Part = {
    ...base,
    name: name.text,
    status: 'loaded',
    text: entryText(name),
    skill: { body },
  };
  const decidedBy = switchedOffBy(session, config, file.path, name.text);
  if (decidedBy) {
    const reason = t('{0} keeps it out of the catalog.', decidedBy.label);
    return { ...bare, status: 'disabled', reason, decidedBy };
  }
  if (!describes) {
    return {
      ...bare,
      reason: t('It is listed as `{0}`, with its path and without its description.', name.text),
    };
  }
  const { description, ...fate } = shortened(skill, reading.description, bare.text.length + 1);
  return { ...bare, ...fate, text: entryText(name, description), skill: { description, body } };
}

/** `offset` is where the description starts in the entry. */
function shortened(
  skill: SkillDocument,
  whole: MappedText,
  offset: number,
): Partial<Part> & { description: MappedText } {
  if (unitsOf(whole.text, DESCRIPTION_LIMIT) === whole.length) return { description: whole };
  const kept = unitsOf(whole.text, DESCRIPTION_LIMIT - ELLIPSIS.length);
  return {
    description: MappedText.join([whole.slice(0, kept), ELLIPSIS]),
    status: 'truncated',
    cut: { at: offset + kept, text: whole.slice(kept) },
    causes: [descriptionCut(skill, { whole, kept, limit: DESCRIPTION_LIMIT }, 'code-points')],
  };
}

function linkedFile(session: Session, file: SourceFile): Cause {
  const target = paths.display(session.files.realPath(file.path), session);
  return {
    code: 'location',
    at: file.firstLine(),
    ...skips(),
    severity: 'warning',
    reason: t(
      '{0} is a link to {1}, and only linked folders are followed.',
      paths.display(file.path, session),
      target,
    ),
    advice: t("Link the skill's folder instead."),
  };
}
