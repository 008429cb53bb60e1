import { replaceFile } from '../../host/replace-file';
import { contentOfBytes } from '../../files/source-file';
import { plainText, t } from '../../i18n';
import { COMMANDS } from '../../protocol';
import { pathOf, type ServerContext } from '../context';

const BOM_BYTES = 3;

/**
 * Editors keep a BOM out of the text, so no edit reaches it and the file is rewritten on disk.
 * Under unsaved text that would be a conflict, so it then waits for the save.
 */
export function bomRemoval(context: ServerContext): void {
  const { files, connection } = context;
  const atNextSave = new Set<string>();

  context.commands.set(COMMANDS.removeBom, ([uri, waitsForSave]) => {
    const path = pathOf(String(uri));
    const saved = path === undefined ? undefined : savedBytesOf(path);
    if (path === undefined || !saved) return;
    const isSaved = contentOfBytes(saved).text === files.tryRead(path)?.text;
    if (isSaved && !waitsForSave) return remove(path);
    atNextSave.add(path);
    if (waitsForSave) return;
    connection.window.showInformationMessage(t('The BOM will be removed when you save the file.'));
  });

  context.onDidChange(({ kind, paths: [path = ''] }) => {
    if (kind === 'save' && atNextSave.delete(path)) remove(path);
    if (kind === 'close') atNextSave.delete(path);
  });

  function savedBytesOf(path: string): Buffer | undefined {
    const bytes = files.disk.read(files.realPath(path));
    return 'fault' in bytes ? undefined : bytes;
  }

  function remove(path: string): void {
    const saved = savedBytesOf(path);
    if (!saved || !contentOfBytes(saved).hasBom) return;
    const refusal = replaceFile(path, saved, saved.subarray(BOM_BYTES));
    if (refusal)
      connection.window.showErrorMessage(plainText(t('The BOM was not removed: {0}', refusal)));
    files.changed(path);
    context.announce({ kind: 'disk', paths: [path] });
  }
}
