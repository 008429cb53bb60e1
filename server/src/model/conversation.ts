// What a harness is given to work out a step of a conversation.
import type { SourceFile } from '../files/source-file';
import { isSent, type Part } from './assembly';
import { MappedText } from './mapped-text';
import type { Found, Source } from './source';

/** The conversation before a step. */
export interface Past {
  /** Those of the first request, without its catalogs, then those of the earlier steps. */
  readonly parts: readonly Part[];
  /** The files that the agent has read, in order. */
  readonly reads?: readonly string[];
  /** The entries of its catalogs. Asking costs as much as laying these out. */
  entries(): readonly Part[];
  /** The files of sources that only this step looks in. */
  find(sources: readonly Source[]): Found[];
}

/** A skill, command or subagent that is called on. */
export interface Callee {
  readonly entry: Part;
  readonly file: SourceFile;
}

/** The text of a callee, by default as its entry has it. */
export function bodyPart(
  { entry, file }: Callee,
  text = entry.skill?.body() ?? MappedText.EMPTY,
): Part {
  const source = entry.source ?? file.firstLine();
  return { kind: 'body', name: entry.name, status: 'loaded', text, source };
}

/** Under this very path. */
export function wasSent({ parts }: Past, path: string | undefined): boolean {
  return parts.some((part) => isSent(part) && part.source?.path === path);
}
