// What the editor shows of the logs that it was asked to read.
import type { Project } from '../../engine';
import { t } from '../../i18n';
import type { Channel } from '../../model/assembly';
import type { LoggedTexts, ReportView, Setup } from '../../protocol';
import { partsByKey } from '../preview/parts';
import { stateOf } from '../preview/setup';
import { gapsOf } from './align';
import { startOf } from './compare';
import { verifyNewest, type LastLogs } from './logs';
import type { Log } from './read-log';
import { Replay } from './replay';
import type { Usage } from './report';
import { folderOf } from './usage';
import { localTime, usageView, verificationView } from './view';

/** The newest run against the files and buffers now, then the use of skills over all the runs. */
export function runReports(project: Project, recent: LastLogs, usage?: Usage): ReportView[] {
  const report = verifyNewest(project, recent);
  const isSeveral = usage && usage.runs.length > 1;
  return [verificationView(project, report, 'first'), ...(isSeveral ? [usageView(usage)] : [])];
}

/** Fills a preview's placeholders from the newest of the logs that its harness wrote. */
export function loggedTextsFor(
  project: Project,
  logs: readonly Log[],
  setup: Setup,
): LoggedTexts | undefined {
  const log = logs.find(({ harness }) => harness.id === setup.harness);
  if (!log) return undefined;
  const { assembly } = new Replay(project.workspace, log, folderOf(project, log));
  const logged = new Map(assembly.channels.map((each) => [each.id, vendorTextsOf(each, log)]));
  const texts = stateOf(project.workspace, setup).assembly.channels.flatMap((channel) =>
    [...partsByKey(channel)].flatMap(([key, { kind, name }]) => {
      const fill = logged.get(channel.id)?.find((each) => each.name === name);
      return kind === 'vendor' && fill ? [[key, fill.text] as const] : [];
    }),
  );
  const start = startOf(log);
  const label = start ? t('From the run of {0}', localTime(start)) : t('From the last run');
  return { label, texts: Object.fromEntries(texts) };
}

/** What stood in the run where the channel has placeholders. */
function vendorTextsOf(channel: Channel, log: Log): { name: string; text: string }[] {
  const logged = log.transcript.texts[channel.id];
  if (logged === undefined) return [];
  return gapsOf(channel, logged).flatMap(({ text, open: [first], missing }) => {
    // Beside a part that has changed, nothing says where the vendor's text ends.
    const isClear = first?.kind === 'vendor' && missing.length === 0 && text.trim() !== '';
    return isClear ? { name: first.name, text: text.trim() } : [];
  });
}

/** "loaded in 3 of the last 20 runs", of those runs whose harness knows of the skill. */
export function useLabel({ files }: Project, usage: Usage, skill: string): string | undefined {
  const identity = files.identity(skill);
  const use = usage.skills.find(({ path }) => path && files.identity(path) === identity);
  if (!use) return undefined;
  if (use.runs > 1) return t('loaded in {0} of the last {1} runs', use.loaded, use.runs);
  return use.loaded > 0 ? t('loaded in the last run') : t('not loaded in the last run');
}
