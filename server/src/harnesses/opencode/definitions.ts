// What agents and commands have in common: Markdown files that are merged into the config.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import type { Refusal } from '../../model/assembly';
import type { Cause, Outcome } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import type { Finder, Found, Source } from '../../model/source';
import { skillDocument } from '../../syntax/skill';
import { yamlCauses } from '../kit/diagnosis';
import { markdownBelow } from '../kit/discovery';
import type { SkillReading } from '../kit/entries';
import { readMatter } from '../kit/gray-matter';
import type { Shapes } from '../kit/shapes';
import { badFieldValue, skillAnchor } from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import { recoded, skipsCommand, skipsSubagent } from '../kit/subagents';
import { foldersOf, homeOf, NO_PROJECT, switchOn, usualHomeOf } from './places';
import { pastMatterLimits, repaired } from './skill-file';

type Kind = 'subagent' | 'command';

export interface Definition extends SkillReading {
  readonly fields: Readonly<Record<string, unknown>>;
}

function unreadCause(kind: Kind, file: SourceFile, outcome: Outcome): Cause {
  const [fault] = recoded(kind, outcome, yamlCauses(skillDocument(file)));
  const reason = msg('Its frontmatter cannot be read.');
  return fault ?? { code: kind, at: file.firstLine(), ...outcome, reason };
}

/**
 * A wrong value stops OpenCode. Broken YAML is read again after a repair, and passed over if that
 * fails. Where the repair changes nothing, gray-matter answers from its cache: no fields, and the
 * whole file as the body.
 */
export function readDefinition(
  kind: Kind,
  shapes: Shapes,
  file: SourceFile,
  root: string,
): Definition {
  const skill = skillDocument(file);
  const whole = MappedText.withBom(file);
  const matter = readMatter(whole.text, repaired);
  const own = paths.relativePosix(root, file.path).replace(/\.md$/, '');
  if (matter.failure === 'syntax' && repaired(whole.text) === whole.text) {
    const effect =
      kind === 'command'
        ? msg('ignore every field of this command, and send its frontmatter as text')
        : msg(
            'ignore every field of this agent, its restrictions included, and send its frontmatter as text',
          );
    return {
      fields: {},
      name: MappedText.standingFor(own, skillAnchor(skill)),
      body: () => MappedText.of(file).trim(),
      causes: [unreadCause(kind, file, { severity: 'error', effect })],
    };
  }
  if (matter.failure) {
    const outcome = kind === 'command' ? skipsCommand() : skipsSubagent();
    const cause =
      matter.failure === 'limit' ? pastMatterLimits(file) : unreadCause(kind, file, outcome);
    return { fields: {}, name: new MappedText(own), rejections: [cause] };
  }
  const { fields } = matter;
  const refuses = { severity: 'error', effect: msg('refuse to start') } as const;
  const misfits = Object.entries(shapes).flatMap(([name, shape]) => {
    const node = name in fields ? skill.field(name)?.value : undefined;
    return node && !shape.fits(node) ? badFieldValue(skill, name, shape.words(), refuses) : [];
  });
  const textOf = (key: string): MappedText | undefined =>
    typeof fields[key] === 'string' ? fieldText(skill, key, fields[key]) : undefined;
  return {
    fields,
    name: textOf('name') ?? MappedText.standingFor(own, skillAnchor(skill)),
    description: textOf('description'),
    body: () => whole.slice(whole.length - matter.bodyLength).trim(),
    rejections: recoded(kind, refuses, misfits),
  };
}

export function finderOf(read: (file: SourceFile, root: string) => Definition): Finder {
  return {
    find: markdownBelow,
    listedName(file, root) {
      const { name, rejections } = read(file, root);
      return rejections?.length ? undefined : name?.text;
    },
  };
}

/** Strongest first: of the project's folders the farthest wins. */
export function definitionSources(
  session: Session,
  folder: string,
  facts: Omit<Source, 'root'>,
): Source[] {
  const project = switchOn(session, NO_PROJECT) ? [] : foldersOf(session);
  const own = [...project, session.home].map((each) => paths.child(each, '.opencode'));
  return [...new Set([usualHomeOf(session), ...own, homeOf(session)])]
    .reverse()
    .flatMap((top) =>
      [`${folder}s`, folder].map((name) => ({ ...facts, root: paths.child(top, name) })),
    );
}

export function refusalsOf(entries: readonly Found[]): Refusal[] {
  return entries
    .flatMap(({ part }) => (part.skill && part.status === 'dropped' ? (part.causes ?? []) : []))
    .map(({ at, reason }) => ({ at, message: reason }));
}
