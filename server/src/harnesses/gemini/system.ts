// The system prompt: the vendor's, or the file that `GEMINI_SYSTEM_MD` puts in its place.
import * as paths from '../../files/paths';
import { expandPath } from '../../files/search';
import { msg } from '../../i18n';
import { vendorChannel, vendorPart, type Channel } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import { filePart, linkTo, type Switch } from '../../model/parts';
import type { Session } from '../../model/session';
import type { Notes } from '../kit/notes';
import { userHomeOf } from './config';

const SKILLS_SLOT = '${AgentSkills}';
const SLOT = /\$\{(AgentSkills|SubAgents|AvailableTools|\w{1,64}_ToolName)\}/g;

/** Whatever goes into the system prompt keeps at most one empty line in a row. */
export function inSystemPrompt(text: MappedText): MappedText {
  return text.replace(/\n{3,}/g, '\n\n');
}

export function systemOf(session: Session, notes: Notes): Channel {
  const path = customPath(session);
  const file = path && session.files.tryRead(path);
  if (!file) {
    if (path)
      notes.refuse(undefined, msg('`GEMINI_SYSTEM_MD` names {0}, which cannot be read.', path));
    return vendorChannel('system', 'system prompt');
  }
  const filled = MappedText.of(file).replace(SLOT, ([, slot = '']) =>
    slot.endsWith('_ToolName') ? slot.slice(0, -'_ToolName'.length) : vendorPart(slot).text,
  );
  const part = filePart(session, file, inSystemPrompt(filled.trim()));
  return { id: 'system', separator: '\n\n', parts: [{ ...part, kind: 'section', causes: [] }] };
}

/** Set where a custom system prompt has no place for the skills. */
export function missingSkillsSlot(session: Session): Switch | undefined {
  const path = customPath(session);
  const file = path && session.files.tryRead(path);
  if (!file || file.text.includes(SKILLS_SLOT)) return undefined;
  const reason = msg('The custom system prompt has no `{0}`.', SKILLS_SLOT);
  return { reason, decidedBy: linkTo(session, file) };
}

function customPath(session: Session): string | undefined {
  const value = session.env.GEMINI_SYSTEM_MD?.trim() ?? '';
  if (/^(?:|0|false)$/i.test(value)) return undefined;
  return /^(?:1|true)$/i.test(value)
    ? paths.join(session.cwd, '.gemini', 'system.md')
    : expandPath(value, session.cwd, userHomeOf(session));
}
