// Testing whether the model picks a skill.
import * as vscode from 'vscode';
import { notificationText, t, type SkillView } from '../../../server/src/protocol';
import type { ClientContext } from '../context';
import { pathOf, plain } from '../panel/editors';
import { scheduled } from '../panel/schedule';
import type { Server } from '../panel/server';
import { STAYS_OPEN } from '../questions';
import { chooseModel } from './choose-model';
import { draftCases, tryRequest } from './new-cases';
import { Respondent } from './respondent';
import { Scores } from './scores';
import { TestExplorer } from './test-explorer';

const PAUSE_MS = 1000;
const SKILL_FILES = { scheme: 'file', pattern: '**/[sS][kK][iI][lL][lL].[mM][dD]' };

export function trigger(context: ClientContext): void {
  const { extension, server } = context;
  const respondent = new Respondent(context);
  const scores = new Scores(server, extension.workspaceState);
  const explorer = new TestExplorer(server, respondent, scores);
  const refresh = scheduled(
    async () => void (server.isRunning && vscode.workspace.isTrusted && (await explorer.refresh())),
    (error) => server.log(error),
  );

  function command(name: string, run: (target: unknown) => Promise<unknown>): vscode.Disposable {
    return vscode.commands.registerCommand(name, async (target: unknown) => {
      try {
        if (!vscode.workspace.isTrusted)
          throw new Error(t('Skills are tested only in a trusted workspace.'));
        await run(target);
      } catch (error) {
        void vscode.window.showErrorMessage(notificationText((error as Error).message));
      }
    });
  }

  function skillCommand(name: string, run: (skill: SkillView) => Promise<void>): vscode.Disposable {
    return command(name, async (target) => {
      const skill = await skillFor(server, target);
      if (skill) await run(skill);
    });
  }

  async function testSkill(skill: SkillView): Promise<void> {
    if (await explorer.runSkill(skill.path)) return;
    const text = notificationText(t('`{0}` has no cases yet.', skill.name));
    if (await vscode.window.showInformationMessage(text, t('Draft Cases…')))
      await draftCases(server, respondent, skill);
  }

  extension.subscriptions.push(
    explorer,
    server.onDidChange(() => refresh(PAUSE_MS)),
    vscode.languages.registerCodeLensProvider(SKILL_FILES, scores),
    command('preamble.chooseModel', () => chooseModel(context)),
    skillCommand('preamble.testSkill', testSkill),
    skillCommand('preamble.tryRequest', (skill) => tryRequest(server, respondent, skill)),
    skillCommand('preamble.draftCases', (skill) => draftCases(server, respondent, skill)),
  );
}

/** The skill of a lens, a menu or the active file. Without one, the user picks it. */
async function skillFor(server: Server, target: unknown): Promise<SkillView | undefined> {
  const path =
    target instanceof vscode.Uri ? target.fsPath : pathOf(vscode.window.activeTextEditor);
  const meant = path && (await server.ask('preamble/skill', { path }));
  if (meant) return meant;
  const skills = await server.ask('preamble/skills', { all: true });
  if (skills.length === 0) throw new Error(t('This workspace has no skill.'));
  if (skills.length === 1) return skills[0];
  const items = skills.map((skill) => ({
    skill,
    label: plain(skill.name),
    description: plain(skill.folder),
  }));
  return (await vscode.window.showQuickPick(items, { title: t('Which skill?'), ...STAYS_OPEN }))
    ?.skill;
}
