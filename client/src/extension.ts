import * as vscode from 'vscode';
import type { LanguageClient } from 'vscode-languageclient/node';
import { useTranslations } from '../../server/src/protocol';
import { agentTools } from './agent-tools';
import { baseline } from './baseline';
import { checkWorkspace } from './check-workspace';
import { chooseAgents } from './choose-agents';
import { createClient } from './client';
import { connect } from './connect';
import type { ClientContext, ClientFeature } from './context';
import { definition } from './definition';
import { fixAll } from './fix-all';
import { health } from './health';
import { newSkill } from './new-skill';
import { preview } from './panel';
import { Server } from './panel/server';
import { proof } from './proof';
import { ruleDocs } from './rule-docs';
import { startup } from './startup';
import { tasks } from './tasks';
import { trigger } from './trigger';
import { unify } from './unify';

const FEATURES: readonly ClientFeature[] = [
  agentTools,
  baseline,
  checkWorkspace,
  chooseAgents,
  connect,
  definition,
  fixAll,
  health,
  newSkill,
  preview,
  proof,
  ruleDocs,
  tasks,
  trigger,
  unify,
  // `startup` is last, so that every handler is in place before the server speaks.
  startup,
];

let client: LanguageClient | undefined;

export function activate(extension: vscode.ExtensionContext): ClientContext {
  useTranslations(vscode.l10n.bundle ?? {});
  client = createClient(extension);
  const context = { extension, client, server: new Server(client) };
  for (const feature of FEATURES) feature(context);
  return context;
}

export async function deactivate(): Promise<void> {
  if (client?.isRunning()) await client.stop();
}
