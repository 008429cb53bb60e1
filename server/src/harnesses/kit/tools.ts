// A file's tools against those that its harness has.
import type { SourceFile } from '../../files/source-file';
import { excerpt, listOf, msg, t } from '../../i18n';
import { distinctBy } from '../../lists';
import { askAbout } from '../../model/candidates';
import { warning, type Cause, type Outcome } from '../../model/cause';
import type { Toolset } from '../../model/harness';
import { Certainty, listedIn, mentionsOf, type Mention } from '../../syntax/mentions';
import { nearest } from '../../syntax/nearest';
import { skillDocument } from '../../syntax/skill';
import { linkToField } from './entries';

const MOST_NAMED = 5;

/** What the harnesses call the same tool, in lower case and without `_`. */
const SYNONYMS = [
  /^(?:read(?:file)?|view|notebookread)$/,
  /^(?:write(?:file)?|createfile)$/,
  /^(?:(?:multi)?edit(?:files?)?|replace)$/,
  /^(?:bash|shell|runshellcommand|terminal|exec(?:ute|command)?|runcommands?)$/,
  /^(?:grep(?:search)?|searchfiles|searchfilecontent)$/,
  /^(?:ls|list(?:dir|directory|files)?)$/,
  /^(?:web)?fetch$/,
  /^(?:google)?websearch$/,
  /^(?:todowrite|writetodos)$/,
  /^(?:askuser(?:question)?|question)$/,
  /^(?:task|(?:invoke|spawn|sub)?agent)$/,
  /^(?:(?:activate)?skill|slashcommand)$/,
];

function lettersOf(name: string): string {
  return name.toLowerCase().replace(/[_-]/g, '');
}

export function hasTool({ names, added }: Toolset, name: string): boolean {
  return names.has(name) || !!added?.test(name);
}

/** Its own name for another harness's tool, or the one that a slip stands for. */
export function toolMeantBy({ names }: Toolset, name: string): string | undefined {
  const letters = lettersOf(name);
  const synonyms = SYNONYMS.find((each) => each.test(letters));
  if (synonyms) return [...names].find((own) => synonyms.test(lettersOf(own)));
  return (
    [...names].find((own) => lettersOf(own) === letters) ??
    nearest(name, names, name.length < 12 ? 1 : 2)
  );
}

function quoted(mentions: readonly Mention[]): string {
  const names = mentions.map(({ target }) => `\`${excerpt(target)}\``);
  return listOf([...names.slice(0, MOST_NAMED), ...(names.length > MOST_NAMED ? ['…'] : [])]);
}

/** One cause for the names in a field that are no tools. `outcomeOf` is told whether any tool is left. */
export function unknownTools(
  file: SourceFile,
  key: string,
  tools: Toolset,
  outcomeOf: (isAnyLeft: boolean) => Outcome,
): Cause[] {
  const listed = listedIn(file, key);
  const unknown = listed.filter(
    ({ target }) => !hasTool(tools, target) && (!tools.isOpen || toolMeantBy(tools, target)),
  );
  const [first] = unknown;
  if (!first) return [];
  const changes = unknown.flatMap((mention) => {
    const text = toolMeantBy(tools, mention.target);
    const isNew = text && !listed.some(({ target }) => target === text);
    return isNew ? { ...file.at(mention), text } : [];
  });
  const edits = distinctBy(changes, ({ text }) => text);
  const meant = edits.map(({ text }) => text);
  const title = t('Change to `{0}`', meant.join('`, `'));
  return [
    {
      code: 'tool-name',
      at: file.at(first),
      ...outcomeOf(unknown.length < listed.length),
      reason: msg('Its tools do not include {0}.', quoted(unknown)),
      advice:
        meant.length > 0
          ? askAbout([meant.join('`, `')])
          : msg('Correct the list, and give the tools of an MCP server their full names.'),
      fixes: edits.length > 0 ? [{ title, safe: false, edits }] : [],
    },
  ];
}

/** One cause for the tools that a subagent's text orders. `withholder` gives the field that takes one away. */
export function withheldTools(
  file: SourceFile,
  tools: Toolset,
  withholder: (tool: string) => string | false,
): Cause[] {
  const orders = mentionsOf(file, 'orderedTool').filter(
    (each) =>
      tools.names.has(each.target) && withholder(each.target) && each.certainty >= Certainty.likely,
  );
  const [first] = orders;
  const key = first && withholder(first.target);
  if (!first || !key) return [];
  const names = quoted(distinctBy(orders, ({ target }) => target));
  return [
    warning(
      'tool-name',
      file.at(first),
      msg('start this subagent without {0}', names),
      msg('Its text orders what its `{0}` does not allow.', key),
      {
        advice: msg('Allow it there, or change the text.'),
        related: [linkToField(skillDocument(file), key) ?? []].flat(),
      },
    ),
  ];
}

export function ignoresTool(): Outcome {
  return { severity: 'warning', effect: msg('ignore this tool') };
}
