import { cached } from '../cached';
import { Files } from './files';

/** `Files`, or something over them, such as a project or a session, that its key tells from any other. */
type Scope = Files | { readonly files: Files; readonly key: string };
type Argument = string | number | boolean | undefined | object;
type Arguments = [Scope, ...Argument[]] | [object, Scope, ...Argument[]];

let objects = 0;
const idOf = cached<object, string>(() => String(++objects));

/**
 * Caches a function by its arguments until something that it read through `Files` changes. A scope
 * counts by its key, a list by its items and any other object by its identity. With `same`, an
 * equal result stops a change from spreading.
 */
export function query<A extends Arguments, T>(
  compute: (...args: A) => T,
  same?: (a: T, b: T) => boolean,
): (...args: A) => T {
  return (...args) => {
    let files: Files | undefined;
    let key = '';
    for (const each of args) {
      if (each instanceof Files) files = each;
      else if (isScope(each)) [files, key] = [each.files, `${key}\n${each.key}`];
      else if (Array.isArray(each)) key += `\n${JSON.stringify(each)}`;
      else if (typeof each === 'string') key += `\n${each.length} ${each}`;
      else key += `\n${each instanceof Object ? idOf(each) : each}`;
    }
    return (files as Files).memo(compute, key, () => compute(...args), same);
  };
}

function isScope(value: Argument): value is Exclude<Scope, Files> {
  return typeof value === 'object' && 'files' in value && 'key' in value;
}
