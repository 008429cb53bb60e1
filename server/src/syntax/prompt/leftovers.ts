// The placeholders of a program's string, which came along when its text was pasted.
import type { Range } from '../../files/source-file';
import { distinctBy } from '../../lists';
import type { PromptDocument } from './document';
import { isVariableName } from './syntax';

export interface Leftover extends Range {
  /** The variable that it stands for. Absent for an expression or a tag, which is logic. */
  readonly name?: string;
}

interface Match {
  readonly match: RegExpExecArray;
  readonly start: number;
}

/** `{% tag %}`, `${value}`, `{{value}}` or `{value}`. */
const LEFTOVER =
  /(?<![\\{])(?:\{%[-+]?\s*[a-z]+\b[^\n%{}]*%\}|\$\{([^\n{}]+)\}(?!\$(?!\{))|(?<!\$)\{\{([^\n{}]+)\}\}|(?<!\$)\{([^\s{}]+)\}(?!\}))/g;
/** A call, an index, a choice or a sum in JavaScript. A shell's `${name:-default}` is none. */
const EXPRESSION = /^[\w$.?]+(?:[([]| (?:\?\??|\|\||&&|[-+*/]|[!=]==?) )/;
const SHELL_NAME = /^(?:HOME|PATH|PWD|SHELL|TMPDIR|USER)$/;
/** What opens a string of JSON, or of a call, in an example that has no fence. */
const IN_EXAMPLE = /(?:"\s*:\s*[[{]?\s*|\w\(f?|\[\s*)"[^"]*$|\w\(f?'[^']*$/;
const REACH = 200;

/** In its text and its own tools' descriptions, outside code. Braces alone are common in prose, so they need a declared name or a tag in the file. */
export function findLeftovers(document: PromptDocument, declared: ReadonlySet<string>): Leftover[] {
  const { file, header, blocks } = document;
  const matchesIn = (range: Range, isInCode: (start: number, before: string) => boolean): Match[] =>
    [...file.text.slice(range.start, range.end).matchAll(LEFTOVER)].flatMap((match) => {
      const start = range.start + match.index;
      const from = Math.max(range.start, file.lineAt(start).start, start - REACH);
      const before = file.text.slice(from, start);
      return IN_EXAMPLE.test(before) || isInCode(start, before) ? [] : { match, start };
    });
  // A YAML alias gives one description to several tools.
  const descriptions = distinctBy(
    header.tools.flatMap((tool) => tool.descriptions),
    ({ start }) => start,
  );
  const matches = [
    ...descriptions.flatMap((node) =>
      matchesIn(node, (_, before) => before.split('`').length % 2 === 0),
    ),
    ...blocks.flatMap(({ text }) => matchesIn(text, (start) => document.isInCode(start))),
  ];
  const hasTags = matches.some(({ match }) => match[0].startsWith('{%'));
  return matches.flatMap(({ match: [whole, script, doubled, single], start }): Leftover[] => {
    const inside = (script ?? doubled ?? single ?? '').trim().replaceAll('?.', '.');
    const name = isVariableName(inside) ? inside : undefined;
    const isDeclared = declared.has(inside);
    const isLeftover =
      script !== undefined
        ? isDeclared ||
          (name ? !SHELL_NAME.test(name) && !name.includes('-') : EXPRESSION.test(inside))
        : doubled !== undefined
          ? header.style !== 'mustache' && (isDeclared || hasTags)
          : single === undefined || isDeclared;
    return isLeftover ? [{ start, end: start + whole.length, name }] : [];
  });
}
