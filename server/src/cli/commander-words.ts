// Commander speaks only English, so its headings and errors are translated on their way out.
import { Help, type Command } from 'commander';
import { t } from '../i18n';
import { widthOf, wrapped } from './terminal';

type Phrase = readonly [RegExp, (...found: [string, string, string]) => string];

const PHRASES: readonly Phrase[] = [
  [/^Usage:$/, () => t('Usage:')],
  [/^Options:$/, () => t('Options:')],
  [/^Commands:$/, () => t('Commands:')],
  [/ \(choices: (.*)\)$/, (choices) => t(' (choices: {0})', choices)],
  [/^error: unknown option '(.*)'/, (flag) => t("error: unknown option '{0}'", flag)],
  [/^error: unknown command '(.*)'/, (name) => t("error: unknown command '{0}'", name)],
  [
    /^error: missing required argument '(.*)'/,
    (name) => t("error: missing required argument '{0}'", name),
  ],
  [
    /^error: option '([^']*)' argument missing/,
    (flag) => t("error: option '{0}' argument missing", flag),
  ],
  [
    /^error: option '([^']*)' argument '(.*)' is invalid\. /,
    (flag, value) => t("error: option '{0}' argument '{1}' is invalid. ", flag, value),
  ],
  [
    /^error: option '([^']*)' cannot be used with option '([^']*)'/,
    (flag, other) => t("error: option '{0}' cannot be used with option '{1}'", flag, other),
  ],
  [
    /^error: too many arguments for '(\w+)'\. Expected (\d+) arguments? but got (\d+)\./,
    (name, most, given) =>
      t("error: too many arguments for '{0}'. Expected {1} but got {2}.", name, most, given),
  ],
  [/Allowed choices are (.*)\.$/m, (choices) => t('Allowed choices are {0}.', choices)],
  [/^\(Did you mean (?:one of )?(.*)\?\)$/m, (meant) => t('(Did you mean {0}?)', meant)],
];

function translated(english: string): string {
  return PHRASES.reduce(
    (text, [pattern, say]) => text.replace(pattern, (_, a, b, c) => say(a, b, c)),
    english,
  );
}

/** Call it before any command is added: they inherit these settings. */
export function inUsersLanguage(program: Command): Command {
  const help = t('display help for command');
  return program
    .helpOption('-h, --help', help)
    .helpCommand('help [command]', help)
    .configureOutput({ outputError: (message, write) => write(translated(message)) })
    .configureHelp({
      displayWidth: widthOf,
      boxWrap: (text, width) => wrapped(text, width).join('\n'),
      styleTitle: translated,
      optionDescription: (option) => translated(new Help().optionDescription(option)),
    });
}
