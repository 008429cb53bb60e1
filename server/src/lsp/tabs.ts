import type { Files } from '../files/files';
import { BOM, contentOfBuffer, contentOfBytes, type Content } from '../files/source-file';

interface Tab {
  readonly path: string;
  /** It was opened with a BOM in its text, so this editor does not hide one. */
  readonly showsBom: boolean;
  text: string;
  /** The text that it had when it last held no unsaved edit. */
  cleanText?: string;
  /** What `files` has been given. */
  buffer?: string;
}

/**
 * Decides which text counts. A tab lies over its file only while it holds unsaved edits. A clean
 * one adds nothing: the disk counts, whether the file has changed there, is gone, or never was.
 */
export class Tabs {
  /** By `files.key`. */
  private readonly tabs = new Map<string, Tab>();

  constructor(private readonly files: Files) {}

  /** Takes the text of a tab that was opened, edited, reverted or reloaded. */
  setText(path: string, text: string): void {
    const tab = this.tabAt(path) ?? this.open(path, text);
    tab.text = text;
    this.place(tab);
  }

  setDirty(path: string, isDirty: boolean): void {
    const tab = this.tabAt(path);
    if (!tab) return;
    tab.cleanText = isDirty ? undefined : tab.text;
    this.place(tab);
  }

  close(path: string): void {
    this.tabs.delete(this.files.key(path));
    this.files.setBuffer(path, undefined);
  }

  /** After a change on disk, a file may have come to hold a tab's text. */
  followDisk(): void {
    for (const tab of this.tabs.values()) if (tab.buffer !== undefined) this.place(tab);
  }

  /** Takes away a text that someone else put in place of the file to try it. */
  restore(path: string): void {
    const tab = this.tabAt(path);
    this.files.setBuffer(path, tab?.buffer, tab?.showsBom);
  }

  unsavedPaths(): string[] {
    return [...this.tabs.values()].filter(isUnsaved).map(({ path }) => path);
  }

  /** Whether a clean tab has yet to load what is on disk. No position in the file fits it. */
  isBehind(path: string): boolean {
    const tab = this.tabAt(path);
    if (!tab || tab.buffer !== undefined) return false;
    const file = this.files.tryRead(path);
    return !!file && !shows(tab, file.content);
  }

  private tabAt(path: string): Tab | undefined {
    return this.tabs.get(this.files.key(path));
  }

  /** With no file, it is a deleted one's tab or a new one that nobody has typed in. */
  private open(path: string, text: string): Tab {
    const cleanText = this.onDisk(path) ? undefined : text;
    const tab = { path, text, cleanText, showsBom: text.startsWith(BOM) };
    this.tabs.set(this.files.key(path), tab);
    return tab;
  }

  private place(tab: Tab): void {
    const { files } = this;
    const saved = this.onDisk(tab.path);
    if (saved && shows(tab, saved)) tab.cleanText = tab.text;
    // Only the editor can read another encoding, and a fix must be made of what it reads.
    const buffer = isUnsaved(tab) || saved?.isUtf8 === false ? tab.text : undefined;
    if (buffer !== tab.buffer) files.setBuffer(tab.path, (tab.buffer = buffer), tab.showsBom);
    const isNews = buffer === undefined && files.tryRead(tab.path)?.text !== saved?.text;
    if (isNews) files.changed(tab.path);
  }

  /** Not from the cache: an editor can learn of a change before the watcher does. */
  private onDisk(path: string): Content | undefined {
    const { disk } = this.files;
    const real = this.files.realPath(path);
    const bytes = disk.kindOf(real) === 'file' ? disk.read(real) : undefined;
    return !bytes || 'fault' in bytes ? undefined : contentOfBytes(bytes);
  }
}

function isUnsaved({ text, cleanText }: Tab): boolean {
  return text !== cleanText;
}

/** Whether the tab's text is how an editor shows this content. It evens out mixed line endings. */
function shows({ text, showsBom }: Tab, saved: Content): boolean {
  const typed = contentOfBuffer(text, saved, showsBom);
  if (typed.hasBom !== saved.hasBom) return false;
  if (typed.text === saved.text) return true;
  const isMixed = saved.text.includes('\r') && /(?<!\r)\n|\r(?!\n)/.test(saved.text);
  return isMixed && typed.text.replace(/\r\n?/g, '\n') === saved.text.replace(/\r\n?/g, '\n');
}
