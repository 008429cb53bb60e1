// The result of the `Skill` tool: the body, cut like the result of any tool.
import { msg } from '../../i18n';
import type { Part } from '../../model/assembly';
import type { Cause } from '../../model/cause';
import { bodyPart, type Callee } from '../../model/conversation';
import { perSession, type Session } from '../../model/session';
import { cutBody, vendorText } from '../kit/bodies';
import { agentOf } from './config';
import { isSecond } from './releases';
import { workspaceOf } from './workspace';

const PRUNING = ['running', 'light_context_config', 'tool_result_pruning_config'];
const SETTING = 'pruning_recent_msg_max_bytes';
const USUAL_BYTES = 50_000;
const MOST_BYTES_PER_UNIT = 3;

const limitOf = perSession((session) => {
  const agent = agentOf(session, workspaceOf(session) ?? session.cwd);
  const isOn = isSecond(session) && agent.boolean(...PRUNING, 'enabled') !== false;
  return isOn ? (agent.number(...PRUNING, SETTING) ?? USUAL_BYTES) : Infinity;
});

export function resultOf(session: Session, callee: Callee): Part {
  const part = bodyPart(callee);
  const limit = limitOf(session);
  if (part.text.bytes <= limit) return part;
  const reason = msg('It has {0} bytes, and `{1}` is {2}.', part.text.bytes, SETTING, limit);
  const from = part.text.headWithin(limit).length;
  return cutBody(part, { from, suffix: vendorText('truncation marker'), reason });
}

/** It reads the body only of a file that is long enough. */
export function cutCausesOf(session: Session, callee: Callee): readonly Cause[] | undefined {
  const mayBeCut = callee.file.text.length * MOST_BYTES_PER_UNIT > limitOf(session);
  return mayBeCut ? resultOf(session, callee).causes : [];
}
