// Try a Request… and Draft Cases…, which both end in cases that the author picks.
import * as vscode from 'vscode';
import { listOf, notificationText, sentences, t } from '../../../server/src/protocol';
import type { Case, CaseVerdict, SkillView } from '../../../server/src/protocol';
import { plain } from '../panel/editors';
import type { Server } from '../panel/server';
import { STAYS_OPEN } from '../questions';
import { saveEdited } from '../save';
import { accepted } from './refusal';
import type { Respondent } from './respondent';

export async function tryRequest(
  server: Server,
  respondent: Respondent,
  skill: SkillView,
): Promise<void> {
  const typed = await vscode.window.showInputBox({
    title: t('Try a Request on {0}', skill.name),
    prompt: t('What would a user ask the agent?'),
    ...STAYS_OPEN,
  });
  const query = typed?.trim();
  if (!query) return;
  const skills = [{ path: skill.path, cases: [{ query, shouldTrigger: true }] }];
  const outcome = await respondent.run({ skills, usesCache: false });
  const verdict = outcome?.verdicts[0];
  if (!verdict) return;
  if (verdict.picked.length === 0) throw new Error(verdict.reason);
  const choices = [
    { title: t('Keep: Should Load'), shouldTrigger: true },
    { title: t('Keep: Should Not Load'), shouldTrigger: false },
  ];
  const text = sentences(
    picksOf(verdict, outcome.model),
    t('Keep the request as a case of `{0}`?', skill.name),
  );
  const kept = await vscode.window.showInformationMessage(notificationText(text), ...choices);
  if (kept) await keep(server, skill, [{ query, shouldTrigger: kept.shouldTrigger }]);
}

function picksOf({ picked, harness }: CaseVerdict, model: string): string {
  const counts = [...new Set(picked)].map((name) => {
    const { length } = picked.filter((each) => each === name);
    return name === null
      ? t('no skill in {0} of {1} runs', length, picked.length)
      : t('`{0}` in {1} of {2} runs', name, length, picked.length);
  });
  return t('With the skills as {0} lists them, {1} picked {2}.', harness, model, listOf(counts));
}

export async function draftCases(
  server: Server,
  respondent: Respondent,
  skill: SkillView,
): Promise<void> {
  const cases = await respondent.draft(skill.path);
  if (!cases) return;
  const items = [true, false].flatMap((wanted): (vscode.QuickPickItem & { drafted?: Case })[] => [
    { label: '', kind: vscode.QuickPickItemKind.Separator },
    ...cases
      .filter(({ shouldTrigger }) => shouldTrigger === wanted)
      .map((drafted) => ({
        drafted,
        picked: true,
        label: plain(
          wanted ? t('should load: {0}', drafted.query) : t('should not load: {0}', drafted.query),
        ),
      })),
  ]);
  const kept = await vscode.window.showQuickPick(items, {
    title: t('Cases that the model drafted for {0}', skill.name),
    placeHolder: t('Keep those that you agree with. You can edit them afterwards.'),
    canPickMany: true,
    ...STAYS_OPEN,
  });
  if (kept?.length)
    await keep(
      server,
      skill,
      kept.flatMap(({ drafted }) => drafted ?? []),
    );
}

async function keep(server: Server, { path }: SkillView, cases: readonly Case[]): Promise<void> {
  const uri = vscode.Uri.file(
    accepted(await server.ask('preamble/addCases', { path, cases })).path,
  );
  await saveEdited([uri.toString()]);
  await vscode.window.showTextDocument(uri, { preview: false });
}
