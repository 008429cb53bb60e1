// The text around the instructions: Codex's own, and what config.toml adds or puts in its place.
import type { Cause } from '../../model/cause';
import { MappedText } from '../../model/mapped-text';
import { vendorPart, type Channel, type Part } from '../../model/assembly';
import { scalarText } from '../../model/scalar-text';
import { stringOf } from '../../syntax/data';
import * as paths from '../../files/paths';
import { t } from '../../i18n';
import type { Session } from '../../model/harness';
import { fatalConfig } from '../kit/config-faults';
import { expandPath, mayInclude } from '../../files/search';
import { describeFault } from '../../model/unreadable';
import type { Config } from './config';
import { trimmed } from './white-space';

const FILE_SETTING = 'model_instructions_file';
const ROUGH_BASE_BYTES = 18_000;

export function systemOf(
  session: Session,
  config: Config,
): { channels: Channel[]; faults: Cause[] } {
  const { part, fault } = baseFromFile(session, config);
  const own = part ?? inlinePart(config, 'instructions');
  const base = vendorPart('base instructions', { bytes: ROUGH_BASE_BYTES });
  const overriddenBy = own?.source && { at: own.source, label: `\`${own.name}\`` };
  const reason = t('config.toml puts other text in its place.');
  const developer = inlinePart(config, 'developer_instructions');
  const parts: Part[] = [
    ...(own ? [{ ...base, status: 'overridden' as const, reason, overriddenBy }, own] : [base]),
    ...(developer ? [developer] : []),
  ];
  return {
    channels: [
      { id: 'system', parts, separator: '\n\n' },
      { id: 'context', parts: [vendorPart('environment context')], separator: '\n' },
    ],
    faults: fault ? [fault] : [],
  };
}

function inlinePart(config: Config, name: string): Part | undefined {
  const setting = config.get(name);
  if (setting?.node.kind !== 'scalar' || !stringOf(setting.node)) return undefined;
  const text = scalarText(setting.file, setting.node);
  return { kind: 'section', name, status: 'loaded', text, source: setting.link.at };
}

function baseFromFile(session: Session, config: Config): { part?: Part; fault?: Cause } {
  const setting = config.get(FILE_SETTING);
  const target = stringOf(setting?.node);
  if (!setting || target === undefined) return {};
  const path = expandPath(target, paths.dirname(setting.file.path), session.home);
  if (!mayInclude(session, setting.file.path, path)) return {};
  const failure = (why: string): { fault: Cause } => {
    const reason = t('`{0}` names {1}. {2}', FILE_SETTING, paths.display(path, session), why);
    return { fault: fatalConfig(setting.file.at(setting.node), reason) };
  };
  const file = session.files.read(path);
  if (file.fault) return failure(describeFault(file));
  if (!file.isUtf8) return failure(t('It is not valid UTF-8.'));
  const text = trimmed(MappedText.withBom(file));
  if (text.length === 0) return failure(t('It is empty.'));
  const origin = { source: file.firstLine(), decidedBy: setting.link };
  return { part: { kind: 'section', name: FILE_SETTING, status: 'loaded', text, ...origin } };
}
