// The system prompt: the vendor's, or the file that `GEMINI_SYSTEM_MD` puts in its place.
import { MappedText } from '../../model/mapped-text';
import { vendorPart, type Channel, type Refusal } from '../../model/assembly';
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import { linkTo } from '../kit/instruction-parts';
import { expandPath } from '../../files/search';
import { userHomeOf, type Switch } from './settings';

const SKILLS_SLOT = '${AgentSkills}';
const SLOT = /\$\{(AgentSkills|SubAgents|AvailableTools|\w{1,64}_ToolName)\}/g;

/** Whatever goes into the system prompt keeps at most one empty line in a row. */
export function inSystemPrompt(text: MappedText): MappedText {
  return text.replace(/\n{3,}/g, '\n\n');
}

export function systemOf(session: Session): { channel: Channel; refusals: Refusal[] } {
  const path = customPath(session);
  const file = path === undefined ? undefined : session.files.tryRead(path);
  const channel = { id: 'system', separator: '\n\n' } as const;
  if (!file) {
    const message = t('`GEMINI_SYSTEM_MD` names {0}, which cannot be read.', path ?? '');
    const refusals = path === undefined ? [] : [{ message }];
    return { channel: { ...channel, parts: [vendorPart('system prompt')] }, refusals };
  }
  const filled = MappedText.of(file).replace(SLOT, ([, slot = '']) =>
    slot.endsWith('_ToolName') ? slot.slice(0, -'_ToolName'.length) : vendorPart(slot).text,
  );
  const { at: source, label: name } = linkTo(session, file);
  const text = inSystemPrompt(filled.trim());
  return {
    channel: { ...channel, parts: [{ kind: 'section', name, status: 'loaded', text, source }] },
    refusals: [],
  };
}

/** Set where a custom system prompt has no place for the skills. */
export function missingSkillsSlot(session: Session): Switch | undefined {
  const path = customPath(session);
  const file = path === undefined ? undefined : session.files.tryRead(path);
  if (!file || file.text.includes(SKILLS_SLOT)) return undefined;
  const reason = t('The custom system prompt has no `{0}`.', SKILLS_SLOT);
  return { reason, decidedBy: linkTo(session, file) };
}

function customPath(session: Session): string | undefined {
  const value = session.env.GEMINI_SYSTEM_MD?.trim() ?? '';
  if (/^(?:|0|false)$/i.test(value)) return undefined;
  return /^(?:1|true)$/i.test(value)
    ? paths.join(session.cwd, '.gemini', 'system.md')
    : expandPath(value, session.cwd, userHomeOf(session));
}
