// The result of `skill_view`: one JSON object, with the whole file as its `content`.
import * as paths from '../../files/paths';
import { BOM, type SourceFile } from '../../files/source-file';
import { msg } from '../../i18n';
import type { Part } from '../../model/assembly';
import { bodyPart, type Callee, type Past } from '../../model/conversation';
import { MappedText } from '../../model/mapped-text';
import type { Session } from '../../model/session';
import { skillDocument } from '../../syntax/skill';
import { cutBody, outputOf, vendorText } from '../kit/bodies';
import { countCodePoints, unitsOf } from '../kit/code-points';
import { universalText } from '../kit/python';
import { configOf } from './config';
import { isLater } from './releases';
import { windowOf } from './size-cap';
import { descriptionOf } from './skill-file';

const [MOST_CHARACTERS, CHARACTERS_PER_WINDOW_TOKEN] = [100_000, 0.6];
const PREVIEW = 1_500;
/** The characters of the other fields before and after `content`, without their values. */
const [BEFORE, AFTER] = [95, 340];

export function onInvoke(session: Session, callee: Callee, _args: string, past: Past): Part[] {
  const { entry, file } = callee;
  const namesake = past.entries().find(({ name, source }) => {
    if (!source || session.files.identity(source.path) === session.files.identity(file.path))
      return false;
    return [name, paths.basename(paths.dirname(source.path))].includes(entry.name);
  })?.source;
  if (namesake && !isLater(session)) {
    const reason = msg(
      '{0} answers to `{1}` too, and neither is loaded by that name.',
      paths.display(namesake.path, session),
      entry.name,
    );
    return [{ ...bodyPart(callee), status: 'dropped', reason }];
  }
  return [viewOf(session, entry, file)];
}

export function viewOf(session: Session, entry: Part, file: SourceFile): Part {
  const text = contentOf(session, file).replace(
    // eslint-disable-next-line no-control-regex
    /["\\\0-\x1f]/g,
    ([sign]) => JSON.stringify(sign).slice(1, -1),
  );
  const part: Part = {
    ...bodyPart({ entry, file }, text),
    prefix: `${vendorText('skill fields')}"content": "`,
    suffix: `"${vendorText('skill fields')}`,
  };
  const head = BEFORE + entry.name.length + descriptionOf(skillDocument(file)).length;
  const size = head + countCodePoints(text.text) + AFTER + file.path.length;
  const limit = resultLimitOf(session);
  if (size <= limit) return part;
  const reason = msg(
    'With its fields it has about {0} characters. Of a result over {1}, only the first {2} are sent.',
    size,
    limit,
    PREVIEW,
  );
  const from = unitsOf(text.text, PREVIEW - head);
  return cutBody(part, { from, suffix: vendorText('truncation marker'), reason });
}

export function resultLimitOf(session: Session): number {
  return Math.min(MOST_CHARACTERS, Math.floor(windowOf(session) * CHARACTERS_PER_WINDOW_TOKEN));
}

export function placeholdersOf(session: Session): string[] {
  const config = configOf(session);
  return [
    ...(config.boolean('skills', 'template_vars') === false ? [] : ['${HERMES_SKILL_DIR}']),
    ...(config.boolean('skills', 'inline_shell') ? ['!`'] : []),
  ];
}

function contentOf(session: Session, file: SourceFile): MappedText {
  const filled = placeholdersOf(session);
  let text = MappedText.join([file.hasBom ? BOM : '', universalText(file)]);
  if (filled.includes('${HERMES_SKILL_DIR}')) {
    text = text
      .replace(/\$\{HERMES_SKILL_DIR\}/g, paths.dirname(file.path))
      .replace(/\$\{HERMES_SESSION_ID\}/g, vendorText('session id'));
  }
  return filled.includes('!`')
    ? text.replace(/!`([^`\n]+)`/g, ([, command = '']) => outputOf(command))
    : text;
}
