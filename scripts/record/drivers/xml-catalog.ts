import type { Entry } from '../driver';
import { lastBlock } from './texts';

const SKILL =
  /(<name>([^]*?)<\/name>\n *<description>([^]*?)<\/description>)\n *<location>(.*)<\/location>/g;

/** The catalog of Gemini CLI and of OpenCode. */
export function xmlCatalog(system: string): string | null {
  return lastBlock(system, '<available_skills>\n', '\n</available_skills>');
}

export function xmlEntries(catalog: string, shippedPath: RegExp): Entry[] {
  return [...catalog.matchAll(SKILL)].map(([, text = '', name = '', description, path = '']) => ({
    name,
    text,
    description,
    path,
    shipped: shippedPath.test(path),
  }));
}
