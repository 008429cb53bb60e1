// Skills and commands. The model is told of both.
import * as paths from '../../files/paths';
import { walk } from '../../files/search';
import { perFile, type SourceFile } from '../../files/source-file';
import { msg, t } from '../../i18n';
import { sum } from '../../lists';
import { isSent, vendorPart, type Part } from '../../model/assembly';
import { warning, type Cause } from '../../model/cause';
import { bodyPart, type Callee } from '../../model/conversation';
import { MappedText } from '../../model/mapped-text';
import { switchAt, switchedOff } from '../../model/parts';
import type { Session } from '../../model/session';
import type { CatalogLayout, Finder, Found, Source } from '../../model/source';
import { stringOf } from '../../syntax/data';
import { isSkillFileName, skillDocument } from '../../syntax/skill';
import { parseToml } from '../../syntax/toml';
import { cutBody, vendorText, withBodyCauses } from '../kit/bodies';
import { budgetOf, shareOf } from '../kit/budgets';
import { skillsInFolders } from '../kit/discovery';
import {
  asXml,
  namedBy,
  flagSwitch,
  skillEntry,
  skillsChannel,
  type SkillReading,
} from '../kit/entries';
import { filledCommand, unreadCommand } from '../kit/gemini-commands';
import { Layers } from '../kit/layers';
import { compareNames } from '../kit/name-order';
import { otherScopeKey, waitingFor } from '../kit/scoped';
import { badFieldValue, skillAnchor, skips } from '../kit/skill-causes';
import { configOf, homeOf } from './config';
import { bodyOf, fieldsOf, readingOf, textOf } from './frontmatter';

const BUDGET = 8000;
const BUNDLED_SIZE = 5856;
const LONGEST_RESULT = 28_000;
const PREVIEW = 2000;
const MODEL_OFF = 'disable-model-invocation';

const readSkill = perFile((file) =>
  readingOf(file, ({ name, paths: globs, allowedTools, model }) => {
    const skill = skillDocument(file);
    const reason = msg('Its name may hold only letters, digits and `_:.-`.');
    const badName: Cause = { code: 'name-format', at: skillAnchor(skill), ...skips(), reason };
    const lists = Object.entries({ paths: globs, allowedTools }).filter(
      ([, value]) => value != null && !Array.isArray(value),
    );
    return [
      ...(/^[\p{L}\p{N}_:.-]+$/u.test(String(name)) ? [] : [badName]),
      ...lists.map(([key]) => badFieldValue(skill, key, t('a list'), skips())),
      ...(model === undefined || typeof model === 'string'
        ? []
        : [badFieldValue(skill, 'model', t('a string'), skips())]),
    ];
  }),
);

function commandName(path: string, root: string): string {
  return paths
    .relativePosix(root, path)
    .replace(/\.\w+$/, '')
    .replaceAll(':', '_')
    .replaceAll('/', ':');
}

function readCommand(file: SourceFile, root: string): SkillReading {
  const name = MappedText.standingFor(commandName(file.path, root), file.firstLine());
  const usual = new MappedText(`Custom command from ${paths.basename(file.path)}`);
  if (file.path.endsWith('.md')) {
    const description = textOf(file, 'description');
    return {
      name,
      description: description.length > 0 ? description : usual,
      body: () => bodyOf(file).trim(),
    };
  }
  const { root: table, faults } = parseToml(file.text);
  const fields = new Layers([{ label: '', file, root: table }]);
  const prompt = fields.text('prompt');
  if (prompt) return { name, description: fields.text('description') ?? usual, body: () => prompt };
  return { name, rejections: [unreadCommand(file, faults)] };
}

const SKILLS: Finder = { find: skillsInFolders, listedName: namedBy(readSkill) };
const COMMANDS: Finder = {
  find: (files, root) => walk(files, root, { takes: (name) => /\.(?:md|toml)$/.test(name) }),
  listedName: (file, root) => commandName(file.path, root),
};

/** A command has no level. */
function entryOf(file: SourceFile, reading: SkillReading, level?: string): Part {
  const end = level
    ? ` (${level})\n</description>\n<location>\n${level}\n</location>`
    : '\n</description>';
  const part = skillEntry(file, reading, {
    prefix: '<skill>\n<name>\n',
    suffix: `${end}\n</skill>`,
    line: (name, description) => [name, '\n</name>\n<description>\n', asXml(description)],
  });
  const isOff = isSent(part) && String(fieldsOf(file)?.[MODEL_OFF]) === 'true';
  return isOff ? switchedOff(part, flagSwitch(skillDocument(file), MODEL_OFF)) : part;
}

export function skillSources(session: Session): Source[] {
  const { cwd, home } = session;
  const disabled = configOf(session).items('skills', 'disabled');
  const settings = JSON.stringify(disabled.map(({ node }) => stringOf(node)));
  const skills = (scope: string, folders: string[]): Source[] =>
    folders.map((folder) => {
      const read = (file: SourceFile): Part => {
        const { description, ...reading } = readSkill(file);
        const when =
          typeof fieldsOf(file)?.when_to_use === 'string' ? textOf(file, 'when_to_use') : undefined;
        const whole =
          description && when?.length ? MappedText.join([description, ' — ', when]) : description;
        const causes = otherScopeKey(file, msg('list this skill for every file'), 'paths');
        const entry = entryOf(file, { ...reading, description: whole, causes }, scope);
        const part = withBodyCauses(entry, () => loaded({ entry, file }).causes);
        if (!isSent(part)) return part;
        const off = disabled.find(
          ({ node }) => stringOf(node)?.toLowerCase() === part.name.toLowerCase(),
        );
        if (off) return switchedOff(part, switchAt(off.link, msg('`skills.disabled` names it.')));
        const globs = [fieldsOf(file)?.paths ?? []].flat().map(String);
        return globs.length > 0 ? { ...part, ...waitingFor(cwd, globs) } : part;
      };
      return {
        kind: 'skill',
        root: paths.child(folder, 'skills'),
        finder: SKILLS,
        read,
        scope,
        settings,
      };
    });
  const own = paths.child(cwd, '.qwen');
  return [
    ...(cwd === home ? [] : skills('project', [own, paths.child(cwd, '.agents')])),
    ...skills('user', [homeOf(session), paths.child(home, '.agents')]),
    ...[own, homeOf(session)].map((folder): Source => ({
      kind: 'command',
      root: paths.child(folder, 'commands'),
      finder: COMMANDS,
      read: (file, root) => entryOf(file, readCommand(file, root)),
      isReadOnly: true,
    })),
  ];
}

/** Over its budget, each skill keeps only the first line of its `description`. */
export function layOut(_: Session, entries: readonly Found[]): CatalogLayout {
  const sorted = (kind: string): Found[] =>
    entries
      .filter(({ source }) => source.kind === kind)
      .sort((a, b) => compareNames(a.part.name, b.part.name));
  const skills = sorted('skill');
  const shares = skills
    .filter(({ part }) => isSent(part))
    .map(({ part }) => shareOf(part, `${part.prefix}${part.text.text}${part.suffix}\n`.length));
  const needed = BUNDLED_SIZE + sum(shares.map(({ size }) => size));
  const reason = msg('The skill list needs {0} characters and its budget is {1}.', needed, BUDGET);
  const fitted = skills.map(({ part, file }) => {
    if (needed <= BUDGET || !file || !isSent(part)) return part;
    const written = textOf(file, 'description');
    const description = written.slice(0, written.text.search(/\n|$/)).trim();
    const whole = part.skill?.description ?? written;
    const head = part.text.slice(0, part.text.length - asXml(whole).length);
    const text = MappedText.join([head, asXml(description)]);
    const lost = whole.slice(whole.text.indexOf(description.text) + description.length);
    const skill = part.skill && { ...part.skill, description };
    const cut = { status: 'truncated', reason, cut: { at: text.length, text: lost } } as const;
    return { ...part, text, skill, ...(lost.text.trim() && cut) };
  });
  const losers = fitted.flatMap(({ cut, source }) => (cut && source) || []);
  const effect = msg(
    'list {0} skills with only the first line of their description',
    losers.length,
  );
  return {
    channel: skillsChannel(
      [
        vendorPart('bundled skills', { bytes: BUNDLED_SIZE }),
        ...fitted,
        ...sorted('command').map(({ part }) => part),
      ],
      '<available_skills>\n',
      '\n</available_skills>',
    ),
    budget: budgetOf(
      'skills',
      { name: 'MAX_SKILL_LISTING_CHARS', unit: 'characters', limit: BUDGET },
      [...shares, { label: t('Bundled skills'), size: BUNDLED_SIZE }],
    ),
    overflow:
      losers[0] &&
      warning('catalog-budget', losers[0], effect, reason, {
        advice: msg('Put what matters on the first line.'),
      }),
  };
}

/** Of a long skill, only a preview is sent. */
function loaded(callee: Callee): Part {
  const prefix = `Base directory for this skill: ${paths.dirname(callee.file.path)}\n${vendorText('how to use a skill')}\n\n`;
  const part = { ...bodyPart(callee), prefix, suffix: '\n' };
  if (prefix.length + part.text.length <= LONGEST_RESULT) return part;
  return cutBody(part, {
    from: Math.max(0, part.text.text.lastIndexOf('\n', PREVIEW - prefix.length - 64)),
    suffix: `\n${vendorText('where the rest is stored')}`,
    reason: msg(
      'Loaded, it has {0} characters. Past {1}, only the first {2} or so are sent.',
      part.text.length,
      LONGEST_RESULT,
      PREVIEW,
    ),
  });
}

export function onInvoke(_: Session, callee: Callee, args: string): Part[] {
  return [isSkillFileName(callee.file.path) ? loaded(callee) : filledCommand(callee, args)];
}

export function placeholdersOf(_: Session, { kind, source }: Part): string[] {
  return kind === 'subagent' || isSkillFileName(source?.path ?? '') ? [] : ['{{args}}'];
}
