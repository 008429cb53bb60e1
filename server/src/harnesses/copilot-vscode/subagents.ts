// Custom agents, which the model may start as subagents.
import * as paths from '../../files/paths';
import type { SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import { isSent, vendorPart, type Assembly, type Part } from '../../model/assembly';
import { bodyPart, type Callee } from '../../model/conversation';
import { MappedText } from '../../model/mapped-text';
import { switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { CatalogForm, Finder, Source } from '../../model/source';
import { skillDocument } from '../../syntax/skill';
import { vendorText } from '../kit/bodies';
import { markdownIn } from '../kit/discovery';
import { linkToField } from '../kit/entries';
import { words } from '../kit/facts';
import { asSubagent, subagentEntry } from '../kit/subagents';
import { configOf, isCurrent } from './config';
import { MODEL_OFF, readingOf, swallowing, switchedBy } from './entries';
import { listIn, textIn } from './header';
import { inListingOrder, listOf, tagged } from './lists';

const ENDING = /\.(?:agent|chatmode)\.md$/;
const OTHER_KIND = /^(?:README|SKILL|copilot-instructions)\.md$|\.(?:prompt|instructions)\.md$/;
/** The tools, and sets of tools, with which a subagent can read a file or run a command. */
const READING = words(
  'read readFile read/readFile search search/readFile execute shell runCommands runInTerminal ' +
    'execute/runInTerminal runCommands/runInTerminal',
);
const CLAUDES_READING = words('Read Bash');

const AGENTS: Finder = {
  find(files, root) {
    const takesAny = /[\\/]\.(?:github|claude|copilot)[\\/]agents$/.test(root);
    return inListingOrder(files, root, markdownIn(files, root)).filter(
      (path) => ENDING.test(path) || (takesAny && !OTHER_KIND.test(paths.basename(path))),
    );
  },
};

export function subagentSources(session: Session): Source[] {
  const config = configOf(session);
  const none = isCurrent(session) ? undefined : config.off('chat.customAgentInSubagent.enabled');
  return config.roots('chat.agentFilesLocations').map(({ root, off }) => ({
    kind: 'subagent',
    root,
    finder: AGENTS,
    read: (file) => agentOf(session, file),
    off: none ?? off,
  }));
}

function agentOf(session: Session, file: SourceFile): Part {
  const name =
    textIn(file, 'name').text || paths.basename(file.path).replace(ENDING, '.md').slice(0, -3);
  const causes = swallowing(file).map((cause) => ({ ...cause, code: 'subagent' as const }));
  const part = subagentEntry(
    file,
    { ...readingOf(file, name), causes },
    {
      prefix: '<agent>\n',
      line: (named, description) => [
        MappedText.join(
          [
            ...tagged(session, 'name', named),
            ...tagged(session, 'description', description),
            ...tagged(session, 'argumentHint', textIn(file, 'argument-hint')),
          ],
          '\n',
        ),
      ],
      suffix: '\n</agent>',
    },
  );
  // The older field decides where it is set.
  const isInferred = textIn(file, 'infer').text === 'true';
  return isInferred
    ? part
    : switchedOff(part, switchedBy(file, 'infer', 'false') ?? switchedBy(file, MODEL_OFF));
}

export const SUBAGENT_LIST: CatalogForm = {
  kinds: ['subagent'],
  layOut(session, entries) {
    // In a project that is the home, one folder is listed twice.
    const own = configOf(session)
      .roots('chat.agentFilesLocations')
      .flatMap(({ root }) => entries.filter(({ source }) => source.root === root))
      .map(({ part }) => part);
    const builtIn =
      own.some(isSent) && isCurrent(session) ? [vendorPart('built-in subagents')] : [];
    return { channel: listOf('subagents', 'agents', [...own, ...builtIn]) };
  },
};

function canRead(file: SourceFile): boolean {
  const tools = listIn(file, 'tools')?.flatMap((each) => each.split(','));
  const reading = /[\\/]\.claude[\\/]agents$/.test(paths.dirname(file.path))
    ? CLAUDES_READING
    : READING;
  return tools?.some((tool) => reading.has(tool.trim().replace(/^["']|["']$/g, ''))) ?? true;
}

/** It gets the main agent's request, and its own text after the attached files. */
export function onSpawn(_: Session, callee: Callee, main: Assembly): Assembly {
  const { file } = callee;
  const off = !canRead(file) && {
    reason: msg('None of its `tools` reads a file, so it is told of no skill and no scoped rule.'),
    decidedBy: linkToField(skillDocument(file), 'tools'),
  };
  const system = { parts: [vendorPart('system prompt')], separator: '\n' };
  const assembly = asSubagent(main, system, { context: off, skills: off });
  const body = {
    ...bodyPart(callee),
    prefix: `<modeInstructions>\n${vendorText('preface')}\n\n`,
    suffix: '\n</modeInstructions>',
  };
  const channels = assembly.channels.map((channel) =>
    channel.id === 'instructions' ? { ...channel, parts: [...channel.parts, body] } : channel,
  );
  return { ...assembly, channels };
}
