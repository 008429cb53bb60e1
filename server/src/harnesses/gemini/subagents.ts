// Subagents. Their frontmatter is strict, and a project's count only once the user has approved them.
import { createHash } from 'node:crypto';
import * as paths from '../../files/paths';
import { perFile, type SourceFile } from '../../files/source-file';
import { excerpt, msg, t } from '../../i18n';
import { isSent, type Assembly, type Part } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import type { Callee } from '../../model/conversation';
import { switchAt, switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { CatalogForm, Finder, Source } from '../../model/source';
import { stringOf, stringsOf, toPlain, valueAt } from '../../syntax/data';
import { skillDocument, type SkillDocument } from '../../syntax/skill';
import { blockCauses, missingCauses, yamlCauses } from '../kit/diagnosis';
import { bodyFrom, type SkillReading } from '../kit/entries';
import { jsonAt } from '../kit/settings';
import { MAP, NUMBER, STRING, STRINGS, wholeNumber, type Shape, type Shapes } from '../kit/shapes';
import { badFieldValue } from '../kit/skill-causes';
import { fieldText } from '../kit/skill-text';
import {
  asSubagent,
  badSubagent,
  guidedPrompt,
  isNote,
  recoded,
  skipsSubagent,
  subagentEntry,
  subagentsChannel,
  withoutTool,
} from '../kit/subagents';
import { unknownTools, withheldTools } from '../kit/tools';
import { configOf, homeOf } from './config';
import { TOOLS } from './tools';

const matching = (pattern: RegExp, words: () => string): Shape => ({
  fits: (node) => pattern.test(stringOf(node) ?? '\0'),
  words,
});

export const SUBAGENT_SHAPES: Shapes = {
  name: matching(/^[a-z0-9_-]+$/, () => t('made of a-z, 0-9, `-` and `_`')),
  description: STRING,
  kind: STRING,
  display_name: STRING,
  tools: { ...STRINGS, words: () => t('a list of its own tools, such as `[read_file]`') },
  mcp_servers: MAP,
  model: STRING,
  temperature: NUMBER,
  max_turns: wholeNumber(1),
  timeout_mins: wholeNumber(1),
};

const read = perFile((file): SkillReading => {
  const skill = skillDocument(file);
  const stages = [blockCauses, yamlCauses, missingCauses, fieldCauses];
  const faults = stages.map((stage) => stage(skill)).find((found) => found.length > 0);
  if (faults) return { rejections: recoded('subagent', skipsSubagent(), faults) };
  const unknown = unknownTools(file, 'tools', TOOLS, skipsSubagent);
  if (unknown.length > 0) return { rejections: unknown };
  const [name, description] = ['name', 'description'].map((key) =>
    fieldText(skill, key, stringOf(skill.field(key)?.value) ?? ''),
  );
  const causes = [
    ...unknownInputs(file),
    ...withheldTools(file, TOOLS, (tool) => !mayUse(file, tool) && 'tools'),
  ];
  return { name, description, body: () => bodyFrom(file).trim(), causes };
});

function mayUse(file: SourceFile, tool: string): boolean {
  const tools = skillDocument(file).field('tools')?.value;
  const ownName = (name: string): string => name.replace('search_file_content', 'grep_search');
  const given = tool === 'complete_task' || !tools;
  return given || stringsOf(tools).some((each) => each === '*' || ownName(each) === ownName(tool));
}

function fieldCauses(skill: SkillDocument): Cause[] {
  if (stringOf(skill.field('kind')?.value) === 'remote') return [];
  return skill.fields.flatMap(({ name, key, value }): Cause[] => {
    const shape = Object.hasOwn(SUBAGENT_SHAPES, name) ? SUBAGENT_SHAPES[name] : undefined;
    if (shape)
      return shape.fits(value) ? [] : [badFieldValue(skill, name, shape.words(), skipsSubagent())];
    const reason = msg('The key `{0}` is rejected.', excerpt(name));
    return [badSubagent(skill.file.at(key), reason, { advice: msg('Remove it.') })];
  });
}

/** The body is a template, whose one input is the task. */
function unknownInputs(file: SourceFile): Cause[] {
  const body = bodyFrom(file);
  const match = /\$\{(?!query\})\w+\}/.exec(body.text);
  const at = match && body.locate(match.index, match.index + match[0].length);
  if (!at) return [];
  const reason = msg('`{0}` is taken for an input that it does not have.', excerpt(match[0]));
  const advice = msg('There is no escape: write it another way.');
  return [{ ...badSubagent(at, reason, { advice }), effect: msg('fail to start this subagent') }];
}

const FINDER: Finder = {
  find: (files, root) =>
    files
      .list(root)
      .filter(({ name, kind }) => kind === 'file' && /^[^_].*\.md$/.test(name))
      .map(({ name }) => paths.child(root, name))
      .filter((path) => !isNote(files, path)),
};

function isApproved(session: Session, file: SourceFile, name: string): boolean {
  const approvals = paths.join(homeOf(session), 'acknowledgments', 'agents.json');
  const hash = stringOf(valueAt(jsonAt(session.files, approvals), session.cwd, name));
  return !!hash && hash === createHash('sha256').update(file.bytes()).digest('hex');
}

export function subagentSources(session: Session): Source[] {
  const config = configOf(session);
  const source = (root: string, isProjects: boolean): Source => {
    const entryOf = (file: SourceFile): Part => {
      const part = subagentEntry(file, read(file), {
        line: (name, description) => ['- ', name, ' -> ', description],
      });
      if (!isSent(part)) return part;
      const keys = ['agents', 'overrides', part.name, 'enabled'];
      if (config.boolean(...keys) === false)
        return switchedOff(part, switchAt(config.link(...keys), msg('`{0}` is off.', 'enabled')));
      const reason = msg('It is listed once each user has approved this very text in the CLI.');
      return isProjects && !isApproved(session, file, part.name)
        ? { ...part, status: 'disabled', reason }
        : part;
    };
    const settings = JSON.stringify(config.all('agents').map(({ node }) => toPlain(node)));
    const off = isProjects ? config.distrust : undefined;
    return { kind: 'subagent', root, finder: FINDER, read: entryOf, settings, off };
  };
  const own = paths.join(session.cwd, '.gemini', 'agents');
  const home = paths.child(homeOf(session), 'agents');
  return [...(own === home ? [] : [source(own, true)]), source(home, false)];
}

export const SUBAGENTS: CatalogForm = {
  kinds: ['subagent'],
  layOut: (_, entries) => ({ channel: subagentsChannel(entries.map(({ part }) => part)) }),
};

export function onSpawn(_: Session, callee: Callee, main: Assembly): Assembly {
  return asSubagent(main, guidedPrompt(callee), {
    skills: !mayUse(callee.file, 'activate_skill') && withoutTool(callee, 'activate_skill'),
  });
}
