// What befalls the body of a skill or command on its way: arguments, commands and cuts.
import type { Range, SourceFile } from '../../files/source-file';
import { excerpt, msg, t, withRemark, type Message } from '../../i18n';
import { isSent, vendorPart, type Channel, type Part } from '../../model/assembly';
import { warning, type Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { isExampleCommand, isLiteralArgument, type Wording } from '../../syntax/body-intent';

/** Stands for what a command prints. Preamble never runs it. */
export function outputOf(command: string): string {
  return `[output of: ${command.trim().replace(/\s*\n\s*/g, '; ')}]`;
}

/** Stands for a file that the harness puts into the text. */
export function contentsOf(path: string): string {
  return `[contents of: ${path}]`;
}

export function vendorText(name: string): string {
  return vendorPart(name).text.text;
}

/** One cause for all the `$1` of a file that were not written as placeholders. */
export function literalArguments(
  file: SourceFile,
  placeholders: readonly Range[],
  wording: Wording & { readonly escape?: string },
): Cause[] {
  const literal = placeholders.filter((at) => isLiteralArgument(file, at, wording));
  const [first] = literal;
  if (!first) return [];
  const typed = file.text.slice(first.start, first.end);
  const { escape } = wording;
  const edits = literal.map(({ start }) => ({
    ...file.at({ start, end: start }),
    text: escape ?? '',
  }));
  const reason = withRemark(
    msg('`{0}` is taken for a placeholder anywhere in the file.', typed),
    literal.length > 1 && msg('The file has {0} such places.', literal.length),
  );
  return [
    warning('argument', file.at(first), msg('replace this text with an argument'), reason, {
      advice: escape
        ? msg('Write `{0}`.', escape + typed)
        : msg('There is no escape: write it another way.'),
      fixes: escape ? [{ title: t('Escape it with `{0}`', escape), safe: false, edits }] : [],
    }),
  ];
}

/** One cause for all the commands of a file that were written only to show the syntax. */
export function exampleCommands(file: SourceFile, commands: readonly Range[]): Cause[] {
  const examples = commands.filter((at) => isExampleCommand(file, at));
  const [first] = examples;
  if (!first) return [];
  const edits = examples.map(({ start }) => ({
    ...file.at({ start, end: start + 1 }),
    text: '! ',
  }));
  const shown = excerpt(file.text.slice(first.start + 2, first.end - 1), 40);
  const reason = msg(
    '`{0}` is run even in an example, and the text may not load if it fails or is not allowed.',
    shown,
  );
  return [
    warning('example-command', file.at(first), msg('run this command'), reason, {
      advice: msg(
        'Put a space after the `!`, or move the example into a file that the body links to.',
      ),
      fixes: [{ title: t('Put a space after the `!`'), safe: false, edits }],
    }),
  ];
}

export interface BodyCut {
  /** The offsets in the body between which nothing is sent. */
  readonly from: number;
  readonly to?: number;
  /** What follows the rest, in place of the part's suffix. */
  readonly suffix: string;
  readonly reason: Message;
}

export function cutBody(
  part: Part,
  { from, to = part.text.length, suffix, reason }: BodyCut,
): Part {
  const lost = part.text.slice(from, to);
  const at = lost.locate();
  if (!at) return { ...part, suffix };
  const effect =
    to < part.text.length ? msg('cut the middle out of this text') : msg('cut this text here');
  const advice = msg('Move detail into files that the body links to.');
  return {
    ...part,
    status: 'truncated',
    text: MappedText.join([part.text.slice(0, from), part.text.slice(to)]),
    suffix,
    cut: { at: from, text: lost },
    causes: [warning('body-cut', at, effect, reason, { advice })],
  };
}

/** An entry, with the faults that its body will meet. */
export function withBodyCauses(entry: Part, causesOf: () => readonly Cause[] | undefined): Part {
  const causes = entry.skill && entry.status !== 'dropped' ? (causesOf() ?? []) : [];
  return causes.length > 0 ? { ...entry, causes: [...(entry.causes ?? []), ...causes] } : entry;
}

/** The parts of a message that a step adds, with its frame and its separators on them. */
export function asMessage({
  parts,
  separator,
  open = '',
  close = '',
}: Omit<Channel, 'id'>): Part[] {
  const sent = parts.filter(isSent);
  return parts.map((part) => {
    if (!isSent(part)) return part;
    // The steps' own channel sets one line break between any two parts.
    const prefix = (part === sent[0] ? open : separator.slice(1)) + (part.prefix ?? '');
    return { ...part, prefix, suffix: (part.suffix ?? '') + (part === sent.at(-1) ? close : '') };
  });
}

/** Where a global pattern matches. */
export function matchedRanges(text: string, pattern: RegExp): Range[] {
  const matches = [...text.matchAll(pattern)];
  return matches.map(({ 0: whole, index }) => ({ start: index, end: index + whole.length }));
}
