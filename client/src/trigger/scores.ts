// Each skill's last results, and the lens that shows them on its description.
import * as vscode from 'vscode';
import { t, type Case, type CaseVerdict, type SkillView } from '../../../server/src/protocol';
import { plain, rangeOf } from '../panel/editors';
import type { Server } from '../panel/server';

/** What the results are of. Those of another description, model or harness are never added up. */
interface Score {
  readonly description: string;
  readonly model: string;
  readonly harness: string;
  /** By `keyOf`. */
  readonly results: Readonly<Record<string, CaseVerdict['status']>>;
}

export function keyOf({ query, shouldTrigger }: Case): string {
  return `${shouldTrigger} ${query}`;
}

export class Scores implements vscode.CodeLensProvider {
  private readonly changes = new vscode.EventEmitter<void>();
  readonly onDidChangeCodeLenses = this.changes.event;

  constructor(
    private readonly server: Server,
    private readonly stored: vscode.Memento,
  ) {}

  refresh(): void {
    this.changes.fire();
  }

  record(skill: SkillView, tested: Case, { status, harness }: CaseVerdict, model: string): void {
    const { description } = skill;
    const last = this.of(skill);
    const isSame =
      last?.description === description && last.model === model && last.harness === harness;
    const results = { ...(isSame && last.results), [keyOf(tested)]: status };
    void this.stored.update(`score ${skill.path}`, {
      description,
      model,
      harness,
      results,
    } satisfies Score);
    this.refresh();
  }

  async provideCodeLenses({ uri }: vscode.TextDocument): Promise<vscode.CodeLens[]> {
    const isOn = this.server.isRunning && vscode.workspace.isTrusted;
    const skill = isOn && (await this.server.ask('preamble/skill', { path: uri.fsPath }));
    if (!skill || skill.cases.length === 0) return [];
    const lens = (title: string, command: string): vscode.CodeLens =>
      new vscode.CodeLens(rangeOf(skill.place), { title, command, arguments: [uri] });
    return [
      lens(titleOf(skill, this.of(skill)), 'preamble.testSkill'),
      lens(t('Try a Request…'), 'preamble.tryRequest'),
    ];
  }

  private of({ path }: SkillView): Score | undefined {
    return this.stored.get(`score ${path}`);
  }
}

function titleOf({ cases, faults, description }: SkillView, score: Score | undefined): string {
  const results = cases.flatMap((each) => score?.results[keyOf(each)] ?? []);
  if (!score || results.length === 0) return `$(play) ${t('Run Cases ({0})', cases.length)}`;
  const count = (status: string): number => results.filter((each) => each === status).length;
  const [passed, failed] = [count('passed'), count('failed')];
  const notRun = cases.length + faults.length - results.length;
  const errors = results.length - passed - failed;
  const counts =
    passed + failed > 0 ? t('{0} of {1} passed', passed, passed + failed) : t('no score');
  const facts = [
    score.description === description
      ? t('Last run: {0}', counts)
      : t('Before your edit: {0}', counts),
    errors > 0 && t('{0} errors', errors),
    notRun > 0 && t('{0} not run', notRun),
    plain(score.model),
  ];
  return `$(play) ${facts.filter(Boolean).join(' · ')}`;
}
