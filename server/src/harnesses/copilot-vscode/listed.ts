// Skills, agents and prompt files. Their frontmatter is read leniently, and none is ever dropped.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { excerpt, msg } from '../../i18n';
import { isSent, vendorPart, type Part } from '../../model/assembly';
import { warning, type Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { CatalogForm, Finder, Source } from '../../model/source';
import { skillDocument } from '../../syntax/skill';
import { blockCauses } from '../kit/diagnosis';
import { markdownIn, skillsInFolders } from '../kit/discovery';
import {
  bodyFrom,
  flagSwitch,
  skillEntry,
  type EntryForm,
  type SkillReading,
} from '../kit/entries';
import { looseText } from '../kit/loose-fields';
import { listsBare, missingField, skillAnchor, warns } from '../kit/skill-causes';
import { commandEntry, commandsChannel, isNote, recoded, subagentEntry } from '../kit/subagents';
import { configOf } from './config';
import { tagged } from './instructions';

const TAGS = /<[^<>]+>/g;
const MODEL_OFF = 'disable-model-invocation';

function readingOf(file: SourceFile, name: string): SkillReading {
  const document = skillDocument(file);
  const { open, close } = document.frontmatter ?? {};
  // An unclosed header runs to the end of the file.
  const start = open?.start !== 0 ? 0 : close ? undefined : file.text.length;
  const swallows = warns(msg('take the whole file for frontmatter'));
  return {
    name: MappedText.standingFor(name, skillAnchor(document)),
    description: looseText(file, 'description'),
    body: () => bodyFrom(file, start),
    causes: start ? blockCauses(document, {}, swallows) : [],
  };
}

function formOf(tag: string, last: MappedText[]): EntryForm {
  return {
    prefix: `<${tag}>\n`,
    suffix: `${last.map(({ text }) => `\n${text}`).join('')}\n</${tag}>`,
    line: (name, description) => [
      MappedText.join([...tagged('name', name), ...tagged('description', description)], '\n'),
    ],
  };
}

function unlessFlagged(part: Part, file: SourceFile, flags: Record<string, string>): Part {
  const [flag] =
    Object.entries(flags).find(([key, value]) => looseText(file, key).text === value) ?? [];
  return switchedOff(part, flagSwitch(skillDocument(file), flag));
}

function skillOf(file: SourceFile): Part {
  const document = skillDocument(file);
  const {
    description: written = MappedText.EMPTY,
    causes = [],
    ...reading
  } = readingOf(file, document.placeName);
  const description = written.replace(TAGS, '');
  const bare =
    document.frontmatter?.open.start === 0
      ? [missingField(document, 'description', listsBare())]
      : blockCauses(document, {}, listsBare());
  const faults = [...causes, ...(written.length > 0 ? tagCauses(written) : bare.slice(0, 1))];
  const form = formOf('skill', tagged('file', new MappedText(file.path)));
  // The limit needs the description to end the entry's own text.
  const line: EntryForm['line'] = (name, text) => [
    '<name>',
    name,
    '</name>',
    ...(text.length > 0 ? ['\n<description>', text] : []),
  ];
  const suffix = (description.length > 0 ? '</description>' : '') + form.suffix;
  const part = skillEntry(
    file,
    { ...reading, description, causes: faults },
    { ...form, line, suffix, limit: { size: 1024, ellipsis: '' } },
  );
  return unlessFlagged(part, file, { [MODEL_OFF]: 'true' });
}

function tagCauses(description: MappedText): Cause[] {
  const [match] = description.text.matchAll(TAGS);
  const at = match && description.locate(match.index, match.index + match[0].length);
  if (!at) return [];
  const effect = msg('leave `{0}` out of this description', excerpt(match[0], 40));
  const reason = msg('All that stands between `<` and `>` is removed.');
  return [
    warning('field', at, effect, reason, { advice: msg('Write it without angle brackets.') }),
  ];
}

function nameOf(file: SourceFile): string {
  return (
    looseText(file, 'name').text ||
    paths.basename(file.path).replace(/(?:\.(?:agent|prompt|chatmode))?\.md$/, '')
  );
}

function agentOf(file: SourceFile): Part {
  const { causes = [], ...reading } = readingOf(file, nameOf(file));
  const form = formOf('agent', tagged('argumentHint', looseText(file, 'argument-hint')));
  const part = subagentEntry(
    file,
    { ...reading, causes: causes.map((cause) => ({ ...cause, code: 'subagent' })) },
    form,
  );
  return unlessFlagged(part, file, { [MODEL_OFF]: 'true', infer: 'false' });
}

function promptOf(file: SourceFile): Part {
  const { causes = [], ...reading } = readingOf(file, nameOf(file));
  return commandEntry(file, {
    ...reading,
    causes: causes.flatMap((cause) => recoded('command', cause, [cause])),
  });
}

const SKILLS: Finder = {
  find: skillsInFolders,
  claimOf: (file) => skillDocument(file).placeName,
};
const AGENTS: Finder = {
  find: (files, root) =>
    markdownIn(files, root).filter((path) => path.endsWith('.agent.md') || !isNote(files, path)),
};
const PROMPTS: Finder = {
  find: (files, root) => markdownIn(files, root).filter((path) => path.endsWith('.prompt.md')),
};

export function listedSources(session: Session): Source[] {
  const config = configOf(session);
  const [noSkills, noAgents] = [
    config.off('chat.useAgentSkills'),
    config.off('chat.customAgentInSubagent.enabled'),
  ];
  return [
    ...config.roots('chat.agentSkillsLocations').map(({ root, off }): Source => ({
      kind: 'skill',
      root,
      finder: SKILLS,
      read: skillOf,
      off: noSkills ?? off,
    })),
    ...config.roots('chat.agentFilesLocations').map(({ root, off }): Source => ({
      kind: 'subagent',
      root,
      finder: AGENTS,
      read: agentOf,
      off: noAgents ?? off,
    })),
    ...config
      .roots('chat.promptFilesLocations')
      .map((place): Source => ({ kind: 'command', ...place, finder: PROMPTS, read: promptOf })),
  ];
}

function listOf(id: 'skills' | 'subagents', tag: string): CatalogForm['layOut'] {
  return (_, entries) => {
    const own = entries.map(({ part }) => part);
    const parts = own.some(isSent) ? [vendorPart('preface'), ...own] : own;
    return { channel: { id, parts, separator: '\n', open: `<${tag}>\n`, close: `\n</${tag}>` } };
  };
}

export const CATALOGS: CatalogForm[] = [
  { kinds: ['skill'], clash: 'first-wins', layOut: listOf('skills', 'skills') },
  { kinds: ['subagent'], layOut: listOf('subagents', 'agents') },
  { kinds: ['command'], layOut: (_, entries) => ({ channel: commandsChannel(entries) }) },
];
