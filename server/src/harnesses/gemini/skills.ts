import * as paths from '../../files/paths';
import { isPresent } from '../../files/search';
import type { SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import { isSent, vendorPart, type Part } from '../../model/assembly';
import { bodyPart, type Callee } from '../../model/conversation';
import { switchAt, switchedOff, type Switch } from '../../model/parts';
import type { Session } from '../../model/session';
import type { CatalogLayout, Finder, Found, Source } from '../../model/source';
import { toPlain } from '../../syntax/data';
import { cutBody, vendorText, withBodyCauses } from '../kit/bodies';
import { skillsInFolders } from '../kit/discovery';
import { namedBy, skillEntry, skillsChannel } from '../kit/entries';
import { configOf, homeOf, userHomeOf, type Config } from './config';
import { readSkill } from './skill-file';
import { missingSkillsSlot } from './system';

const RESULT_BYTES = 65_536;
/** The note after a cut, without the two names in its path that vary. */
const CUT_NOTE_BYTES = 184;
const BUILT_IN = ['skill-creator', 'antigravity-support'];

/** It mostly meets a root's folders in reverse and lets the later one win, so here the first wins. */
const FINDER: Finder = {
  find(files, root) {
    const names = files.list(root).map(({ name }) => name);
    const folders = names.filter((name) => !name.startsWith('.') && name !== 'node_modules');
    const atRoot = [paths.child(root, 'SKILL.md')].filter((path) => isPresent(files, path));
    return [...skillsInFolders(files, root, folders), ...atRoot];
  },
  listedName: namedBy(readSkill),
};

export function skillSources(session: Session): Source[] {
  const config = configOf(session);
  const home = userHomeOf(session);
  const settings = JSON.stringify(config.all('skills').map(({ node }) => toPlain(node)));
  const read = (file: SourceFile): Part => {
    const location = `</description>\n    <location>${file.path}</location>`;
    const part = skillEntry(file, readSkill(file), {
      prefix: '  <skill>\n',
      suffix: '\n  </skill>',
      line: (name, description) => [
        '    <name>',
        name,
        '</name>\n    <description>',
        description,
        location,
      ],
    });
    const causesOf = (): Part['causes'] =>
      file.size > RESULT_BYTES / 2 ? activated(session, { entry: part, file }).causes : [];
    return switchedOff(withBodyCauses(part, causesOf), switchOf(config, part.name));
  };
  return [session.cwd, home].flatMap((folder) =>
    ['.agents', '.gemini'].map((name): Source => {
      const off = (folder === home ? undefined : config.distrust) ?? allOff(session);
      return {
        kind: 'skill',
        root: paths.join(folder, name, 'skills'),
        finder: FINDER,
        read,
        off,
        settings,
      };
    }),
  );
}

/** The result of `activate_skill`, whose end is cut if it is too long. */
export function activated(session: Session, callee: Callee): Part {
  const prefix = `<activated_skill name="${callee.entry.name}">\n  <instructions>\n    `;
  const resources = `<available_resources>\n    ${vendorText('list of its files')}\n  </available_resources>`;
  const part = {
    ...bodyPart(callee),
    prefix,
    suffix: `\n  </instructions>\n\n  ${resources}\n</activated_skill>`,
  };
  const size = Buffer.byteLength(prefix + part.suffix) + part.text.bytes;
  if (size <= RESULT_BYTES) return part;
  const note = CUT_NOTE_BYTES + Buffer.byteLength(homeOf(session) + paths.basename(session.cwd));
  return cutBody(part, {
    from: part.text.headWithin(RESULT_BYTES - note - Buffer.byteLength(prefix)).length,
    suffix: `\n${vendorText('where the rest is stored')}`,
    reason: msg(
      'Loaded, it has {0} bytes, and only the first {1} or so are sent.',
      size,
      RESULT_BYTES,
    ),
  });
}

function allOff(session: Session): Switch | undefined {
  const config = configOf(session);
  if (config.boolean('skills', 'enabled') !== false) return missingSkillsSlot(session);
  return switchAt(config.link('skills', 'enabled'), msg('`skills.enabled` is false.'));
}

function switchOf(config: Config, name: string): Switch | undefined {
  const item = config
    .items('skills', 'disabled')
    .findLast(({ node }) =>
      config.filled(node).some((each) => each.toLowerCase() === name.toLowerCase()),
    );
  return switchAt(item?.link, msg('`skills.disabled` names it.'));
}

/** Weakest first, but a winner moves up into the place of the first skill of its name. */
export function layOut(session: Session, found: readonly Found[]): CatalogLayout {
  const weakestFirst = found.map(({ part }) => part).reverse();
  const places = new Map(BUILT_IN.map((name, index) => [name, index - BUILT_IN.length]));
  const placed = weakestFirst.map((part, index) => {
    const takesName = part.status !== 'dropped' && part.status !== 'disabled';
    if (takesName && !places.has(part.name)) places.set(part.name, index);
    return { part, place: takesName ? (places.get(part.name) ?? index) : index };
  });
  const loaded = weakestFirst.filter(isSent).map(({ name }) => name);
  const hasOwn =
    !allOff(session) &&
    BUILT_IN.some((name) => !loaded.includes(name) && !switchOf(configOf(session), name));
  const own = placed.sort((a, b) => a.place - b.place).map(({ part }) => part);
  const parts = [...(hasOwn ? [vendorPart('built-in skills')] : []), ...own];
  const order = t('The order of the skills in one folder can vary from run to run.');
  return {
    channel: skillsChannel(parts, '<available_skills>\n', '\n</available_skills>'),
    assumptions: loaded.length > 1 ? [order] : [],
  };
}
