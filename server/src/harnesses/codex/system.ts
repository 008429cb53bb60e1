// The system prompt: Codex's own, and what config.toml adds or puts in its place.
import * as paths from '../../files/paths';
import { expandPath } from '../../files/search';
import { msg, type Message } from '../../i18n';
import { vendorPart, type Channel, type Part } from '../../model/assembly';
import { MappedText } from '../../model/mapped-text';
import { mayInclude, type Session } from '../../model/session';
import { describeFault } from '../../model/unreadable';
import { stringOf } from '../../syntax/data';
import type { Notes } from '../kit/notes';
import { trimmed } from '../kit/white-space';
import { configOf, type Config } from './config';

const FILE_SETTING = 'model_instructions_file';
const ROUGH_BASE_BYTES = 18_000;

export function systemOf(session: Session, notes: Notes): Channel {
  const config = configOf(session);
  const own = baseFromFile(session, config, notes) ?? inlinePart(config, 'instructions');
  const base = vendorPart('base instructions', { bytes: ROUGH_BASE_BYTES });
  const overriddenBy = own?.source && { at: own.source, label: `\`${own.name}\`` };
  const reason = msg('config.toml puts other text in its place.');
  const developer = inlinePart(config, 'developer_instructions');
  const parts: Part[] = own
    ? [{ ...base, status: 'overridden', reason, overriddenBy }, own]
    : [base];
  return { id: 'system', parts: parts.concat(developer ?? []), separator: '\n\n' };
}

function inlinePart(config: Config, name: string): Part | undefined {
  const [text, source] = [config.text(name), config.link(name)?.at];
  return text?.length ? { kind: 'section', name, status: 'loaded', text, source } : undefined;
}

function baseFromFile(session: Session, config: Config, notes: Notes): Part | undefined {
  const { node, layer, link: decidedBy } = config.get(FILE_SETTING) ?? {};
  const target = stringOf(node);
  if (!node || !layer?.file || target === undefined) return undefined;
  const path = expandPath(target, paths.dirname(layer.file.path), session.home);
  if (!mayInclude(session, layer.file.path, path)) return undefined;
  const at = layer.file.at(node);
  const refuse = (why: Message): undefined =>
    void notes.refuse(
      at,
      msg('`{0}` names {1}. {2}', FILE_SETTING, paths.display(path, session), why),
    );
  const file = session.files.read(path);
  if (file.fault) return refuse(describeFault(file));
  if (!file.isUtf8) return refuse(msg('It is not valid UTF-8.'));
  const text = trimmed(MappedText.withBom(file));
  if (text.length === 0) return refuse(msg('It is empty.'));
  const source = file.firstLine();
  return { kind: 'section', name: FILE_SETTING, status: 'loaded', text, source, decidedBy };
}
