import { Message } from '../../server/src/i18n';

type InWords<T> = {
  [K in keyof T]: Exclude<T[K], Message> | (Message extends T[K] ? string : never);
};

/** The same record, with the text of each of its messages. */
export function inWords<T extends object>(record: T) {
  return Object.fromEntries(
    Object.entries(record).map(([key, value]) => [
      key,
      value instanceof Message ? String(value) : value,
    ]),
  ) as InWords<T>;
}
