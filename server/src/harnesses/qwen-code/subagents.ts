import * as paths from '../../files/paths';
import { perFile, type SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import type { Assembly } from '../../model/assembly';
import type { Callee } from '../../model/conversation';
import type { Switch } from '../../model/parts';
import type { Session } from '../../model/session';
import type { CatalogForm, Finder, Source } from '../../model/source';
import { skillDocument } from '../../syntax/skill';
import { namedBy, type SkillReading } from '../kit/entries';
import { badFieldValue } from '../kit/skill-causes';
import {
  asSubagent,
  badSubagent,
  guidedPrompt,
  recoded,
  skipsSubagent,
  subagentEntry,
  subagentsChannel,
  subagentsIn,
  withoutTool,
} from '../kit/subagents';
import { ignoresTool, unknownTools, withheldTools } from '../kit/tools';
import { homeOf } from './config';
import { bodyOf, fieldsOf, readingOf } from './frontmatter';
import { shownNameOf, TOOLS } from './tools';

const NAME =
  /^(?!(?:self|system|user|model|tool|config|default|main)$)[\p{L}\p{N}][\p{L}\p{N}_-]{0,48}[\p{L}\p{N}]$/iu;
const SHORTEST_PROMPT = 10;

const read = perFile((file): SkillReading => {
  const outcome = skipsSubagent();
  const words = t('2 to 50 letters, digits, `_` or `-`, and no reserved word');
  const short = msg('Its prompt must have at least {0} characters.', SHORTEST_PROMPT);
  const { rejections = [], ...reading } = readingOf(file, ({ name }) => [
    ...(NAME.test(String(name).trim())
      ? []
      : [badFieldValue(skillDocument(file), 'name', words, outcome)]),
    ...(bodyOf(file).text.trim().length < SHORTEST_PROMPT
      ? [badSubagent(file.firstLine(), short)]
      : []),
  ]);
  const causes = [
    ...unknownTools(file, 'tools', TOOLS, ignoresTool),
    ...withheldTools(file, TOOLS, (tool) => !mayUse(file, tool) && 'tools'),
  ];
  return { ...reading, causes, rejections: recoded('subagent', outcome, rejections) };
});

function mayUse(file: SourceFile, tool: string): boolean {
  const tools = String(fieldsOf(file)?.tools ?? '*').split(/\s*,\s*/);
  return tools.some((each) => each === '*' || shownNameOf(each) === shownNameOf(tool));
}

const FINDER: Finder = {
  find: subagentsIn,
  listedName: namedBy(read),
};

export function subagentSources(session: Session): Source[] {
  return [paths.child(session.cwd, '.qwen'), homeOf(session)].map((folder) => ({
    kind: 'subagent',
    root: paths.child(folder, 'agents'),
    finder: FINDER,
    read: (file) =>
      subagentEntry(file, read(file), {
        prefix: '- **',
        line: (name, text) => [name, '**: ', text],
      }),
  }));
}

export const SUBAGENTS: CatalogForm = {
  kinds: ['subagent'],
  clash: 'first-wins',
  layOut: (_, entries) => ({ channel: subagentsChannel(entries.map(({ part }) => part)) }),
};

export function onSpawn(_: Session, callee: Callee, main: Assembly): Assembly {
  const lacks = (tool: string): Switch | false =>
    !mayUse(callee.file, tool) && withoutTool(callee, tool);
  return asSubagent(main, guidedPrompt(callee), {
    skills: lacks('skill'),
    subagents: lacks('agent'),
  });
}
