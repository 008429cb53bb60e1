// Commander speaks only English, so its help and its errors are worded here.
import { Command, CommanderError, Option, type ErrorOptions } from 'commander';
import { t } from '../i18n';
import { nearest } from '../syntax/nearest';
import { EXIT, inert, warn, widthOf, wrapped } from './terminal';

class TranslatedCommand extends Command {
  override createCommand(name?: string): Command {
    return new TranslatedCommand(name);
  }

  override error(english: string, options: ErrorOptions = {}): never {
    return super.error(this.messageFor(options.code) ?? english, options);
  }

  private messageFor(code: string | undefined): string | undefined {
    const { args, options, registeredArguments: wanted } = this;
    switch (code) {
      case 'commander.unknownOption': {
        const flag = args.find((each) => each.startsWith('-')) ?? '';
        return suggesting(
          t("error: unknown option '{0}'", flag),
          flag,
          options.flatMap(({ long }) => long ?? []),
        );
      }
      case 'commander.unknownCommand': {
        const [name = ''] = args;
        return suggesting(
          t("error: unknown command '{0}'", name),
          name,
          this.commands.map((each) => each.name()),
        );
      }
      case 'commander.missingArgument':
        return t("error: missing required argument '{0}'", wanted[args.length]?.name() ?? '');
      case 'commander.excessArguments':
        return t(
          "error: too many arguments for '{0}'. Expected {1} but got {2}.",
          this.name(),
          wanted.length,
          args.length,
        );
      case 'commander.optionMissingArgument': {
        const last = options.find(({ long }) => long === process.argv.at(-1));
        return t("error: option '{0}' argument missing", last?.flags ?? '');
      }
      case 'commander.missingMandatoryOptionValue':
        return t(
          "error: required option '{0}' not specified",
          options.find(({ mandatory }) => mandatory)?.flags ?? '',
        );
      default:
        return undefined;
    }
  }
}

function suggesting(message: string, typed: string, known: readonly string[]): string {
  const meant = nearest(typed, known, 2);
  return inert(message) + (meant ? `\n${t('(Did you mean {0}?)', meant)}` : '');
}

/** Its subcommands inherit these settings. */
export function createProgram(name: string): Command {
  const titles: Record<string, string> = {
    'Usage:': t('Usage:'),
    'Options:': t('Options:'),
  };
  return new TranslatedCommand(name)
    .helpOption('-h, --help', t('display help for command'))
    .configureHelp({
      displayWidth: widthOf,
      boxWrap: (text, width) => wrapped(text, width).join('\n'),
      styleTitle: (title) => titles[title] ?? title,
      optionDescription: ({ description, argChoices }) =>
        description +
        (argChoices ? t(' (choices: {0})', argChoices.map((each) => `"${each}"`).join(', ')) : ''),
    });
}

/** Ends the command as Commander does on wrong usage. */
export function refuse(message: string): never {
  warn(message);
  throw new CommanderError(EXIT.usage, 'commander.error', message);
}

/** `parse` gives nothing for a value that is wrong, and `advice` says what would be right. */
function checked<T>(
  option: Option,
  parse: (value: string) => T | undefined,
  advice: string,
): Option {
  return option.argParser((value) => {
    const parsed = parse(value);
    return (
      parsed ??
      refuse(t("error: option '{0}' argument '{1}' is invalid. ", option.flags, value) + advice)
    );
  });
}

export function choice(flags: string, description: string, choices: readonly string[]): Option {
  const option = new Option(flags, description).choices(choices);
  return checked(
    option,
    (value) => choices.find((each) => each === value),
    t('Allowed choices are {0}.', choices.join(', ')),
  );
}

export function count(flags: string, description: string, least: 0 | 1): Option {
  const parse = (value: string): number | undefined =>
    /^0*\d{1,9}$/.test(value) && Number(value) >= least ? Number(value) : undefined;
  return checked(
    new Option(flags, description),
    parse,
    t('Give a whole number, {0} or more.', least),
  );
}
