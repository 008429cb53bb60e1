import * as l10n from '@vscode/l10n';

const numbers = new Intl.NumberFormat('en');

l10n.config({ contents: JSON.parse(document.body.dataset.translations ?? '{}') as never });

/** Translates with the bundle that the host gave. The first argument must be a literal. */
export function t(message: string, ...values: (string | number)[]): string {
  return l10n.t(message, ...values.map((each) => (typeof each === 'number' ? count(each) : each)));
}

export function count(value: number): string {
  return numbers.format(value);
}
