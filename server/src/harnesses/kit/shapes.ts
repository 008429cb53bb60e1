// The types that a harness demands of its settings.
import { msg, t, type Message } from '../../i18n';
import {
  fieldsOf,
  itemsOf,
  scalarOf,
  stringOf,
  valueAt,
  type DataFault,
  type DataNode,
} from '../../syntax/data';

export interface Shape {
  fits(node: DataNode): boolean;
  /** Completes "must be …". */
  words(): string;
}

/** By a path of keys with dots between them. `*` stands for every key or item. */
export type Shapes = Readonly<Record<string, Shape>>;

export const STRING: Shape = {
  fits: (node) => stringOf(node) !== undefined,
  words: () => t('a string'),
};
export const NUMBER: Shape = {
  fits: (node) => typeof scalarOf(node) === 'number',
  words: () => t('a number'),
};
export const BOOLEAN: Shape = {
  fits: (node) => typeof scalarOf(node) === 'boolean',
  words: () => t('`true` or `false`, without quotes'),
};
export const MAP: Shape = { fits: ({ kind }) => kind === 'map', words: () => t('a map') };
export const LIST: Shape = { fits: ({ kind }) => kind === 'list', words: () => t('a list') };
export const STRINGS = listOfStrings(STRING);

/** `item` says what passes for a string. */
export function listOfStrings(item: Shape): Shape {
  return {
    fits: (node) => node.kind === 'list' && node.items.every(item.fits),
    words: () => t('a list of strings'),
  };
}

export function wholeNumber(least: number): Shape {
  return {
    fits: (node) => Number.isInteger(scalarOf(node)) && Number(scalarOf(node)) >= least,
    words: () => t('a whole number from {0} up, without quotes', least),
  };
}

export function oneOf(...values: string[]): Shape {
  return {
    fits: (node) => values.includes(stringOf(node) ?? ''),
    words: () => t('one of {0}', values.map((value) => `\`"${value}"\``).join(t(', '))),
  };
}

/** The shape, or else whatever passes `isExempt`, such as a value that is filled in later. */
export function unless(isExempt: (node: DataNode) => boolean, { fits, words }: Shape): Shape {
  return { fits: (node) => isExempt(node) || fits(node), words };
}

export function mustBe(name: string, shape: Shape): Message {
  return msg('`{0}` must be {1}.', name, shape.words());
}

export function misfitsOf(root: DataNode, shapes: Shapes): DataFault[] {
  return Object.entries(shapes).flatMap(([path, shape]) => {
    const steps = path.split('.');
    const name = steps.findLast((step) => step !== '*') ?? path;
    return steps
      .reduce((nodes, step) => nodes.flatMap((node) => below(node, step)), [root])
      .filter((node) => !shape.fits(node))
      .map(({ start, end }) => ({ kind: 'syntax', start, end, message: mustBe(name, shape) }));
  });
}

function below(node: DataNode, step: string): DataNode[] {
  if (step === '*') return [...itemsOf(node), ...fieldsOf(node).map(({ value }) => value)];
  const value = valueAt(node, step);
  return value ? [value] : [];
}
