// Who `test` asks. It comes from flags and the environment alone, never from the project.
import type { Workspace } from '../engine';
import {
  agentRunner,
  inScratch,
  modelRunner,
  type AnswerCache,
  type Runner,
  type Trial,
} from '../features/trigger';
import { HARNESSES } from '../harnesses';
import { agentOf } from '../host/agent';
import { DiskCache } from '../host/answer-cache';
import {
  addressOf,
  APIS,
  endpointModel,
  faultOfBaseUrl,
  USUAL_TIMEOUT_SECONDS,
} from '../host/endpoint';
import { t } from '../i18n';
import { UsageError } from './terminal';
import { harnessNamed } from './workspace';

export const API_NAMES = Object.keys(APIS);
export const AGENT_IDS = HARNESSES.flatMap(({ id, program }) => (program ? id : []));

export interface RunnerFlags {
  readonly model?: string;
  readonly baseUrl?: string;
  readonly api?: keyof typeof APIS;
  readonly via?: string;
  readonly home?: boolean;
  readonly cache?: boolean;
  readonly timeout?: number;
}

export interface Respondent {
  readonly runner: Runner;
  readonly cache?: AnswerCache;
  /** What is sent and where, to be said before the run. */
  readonly notice: string;
  /** How the run differs from real use, for the report. */
  readonly note: string;
  prepare(trials: Trial[]): Trial[];
}

export function respondentOf(workspace: Workspace, flags: RunnerFlags): Respondent {
  return flags.via ? agentFor(workspace, flags.via, flags) : endpointFor(workspace, flags);
}

/** Its answers are not cached, as its version, model and home are no part of any key. */
function agentFor(workspace: Workspace, id: string, flags: RunnerFlags): Respondent {
  const { title, program } = harnessNamed(id);
  if (!program || flags.api || flags.baseUrl || flags.home) {
    throw new UsageError(
      t(
        "--via uses the agent's own endpoint and home, so it takes no --api, --base-url or --home.",
      ),
    );
  }
  const { model, timeout: timeoutSeconds = USUAL_TIMEOUT_SECONDS } = flags;
  const projects = [...workspace.roots];
  return {
    runner: agentRunner(program, agentOf(program, { model, timeoutSeconds, projects })),
    notice: t(
      "{0} runs on your login. It sends the project's instructions, the skills' names and descriptions and the queries, and also its own prompt and your home's files, as it always does.",
      title,
    ),
    note: t(
      "{0} ran in a scratch folder, without the project's other files and settings, and could not write.",
      title,
    ),
    prepare: (trials) => inScratch(workspace, program, trials),
  };
}

function endpointFor({ settings: { machine } }: Workspace, flags: RunnerFlags): Respondent {
  const { api = 'openai', model, timeout: timeoutSeconds } = flags;
  if (!model) throw new UsageError(t('Give either --model or --via.'));
  const { variables, baseUrl: usual } = APIS[api];
  const key = machine.env[variables.key]?.trim() || undefined;
  const baseUrl = flags.baseUrl ?? (machine.env[variables.baseUrl] || (key && usual));
  if (baseUrl === undefined) throw new UsageError(t('Set {0}, or give --base-url.', variables.key));
  const fault = faultOfBaseUrl(baseUrl);
  if (fault) throw new UsageError(fault);
  const endpoint = { api, baseUrl, model, key, timeoutSeconds };
  const address = addressOf(endpoint);
  return {
    runner: modelRunner(endpointModel(endpoint)),
    cache: flags.cache === false ? undefined : new DiskCache(machine),
    notice: flags.home
      ? t(
          "The instructions and the skills' names and descriptions, your home's among them, and the queries go to {0}.",
          address,
        )
      : t(
          "The project's instructions, the skills' names and descriptions and the queries go to {0}.",
          address,
        ),
    note: t(
      "A few neutral lines stood for the vendor's prose, and its own tools and skills were left out.",
    ),
    prepare: (trials) => trials,
  };
}
