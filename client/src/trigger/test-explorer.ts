// The skills' cases in the Test Explorer.
import * as vscode from 'vscode';
import {
  plainText,
  t,
  type CaseVerdict,
  type Place,
  type SkillView,
} from '../../../server/src/protocol';
import { plain, rangeOf } from '../panel/editors';
import type { Server } from '../panel/server';
import type { Respondent } from './respondent';
import { keyOf, type Scores } from './scores';

/** A case, or one that could not be read. */
type Leaf = SkillView['cases' | 'faults'][number];

export class TestExplorer implements vscode.Disposable {
  /** Made for the first case, since a controller puts the Testing view into the activity bar. */
  private controller?: vscode.TestController;
  private skills = new Map<string, SkillView>();
  private readonly profiles = new Set<string>();

  constructor(
    private readonly server: Server,
    private readonly respondent: Respondent,
    private readonly scores: Scores,
  ) {}

  dispose(): void {
    this.controller?.dispose();
  }

  async refresh(): Promise<void> {
    const views = await this.server.ask('preamble/skills', {});
    if (JSON.stringify(views) === JSON.stringify([...this.skills.values()])) return;
    const before = this.skills;
    this.skills = new Map(views.map((skill) => [skill.path, skill]));
    const controller = (this.controller ??= this.createController());
    const items = views.map((skill) => itemOf(controller, skill));
    controller.items.replace(items);
    const edited = items.filter(
      ({ id }) =>
        before.has(id) && before.get(id)?.description !== this.skills.get(id)?.description,
    );
    if (edited.length > 0) controller.invalidateTestResults(edited);
    for (const { id, title } of views.flatMap(({ harnesses }) =>
      harnesses.length > 1 ? harnesses : [],
    )) {
      if (!this.profiles.has(id)) this.addProfile(controller, t('Run for {0}', title), true, id);
      this.profiles.add(id);
    }
    this.scores.refresh();
  }

  /** Whether the skill has any case to run. */
  async runSkill(path: string): Promise<boolean> {
    await this.refresh();
    const item = this.controller?.items.get(path);
    if (item) await this.run(new vscode.TestRunRequest([item], [], undefined, false, false), true);
    return !!item;
  }

  private createController(): vscode.TestController {
    const controller = vscode.tests.createTestController('preamble', t('Skill cases'));
    this.addProfile(controller, t('Run'), true).isDefault = true;
    this.addProfile(controller, t('Run Without the Cache'), false);
    return controller;
  }

  private addProfile(
    controller: vscode.TestController,
    label: string,
    usesCache: boolean,
    harness?: string,
  ): vscode.TestRunProfile {
    const profile = controller.createRunProfile(label, vscode.TestRunProfileKind.Run, (request) =>
      this.run(request, usesCache, harness),
    );
    profile.configureHandler = () => void vscode.commands.executeCommand('preamble.chooseModel');
    return profile;
  }

  private async run(
    request: vscode.TestRunRequest,
    usesCache: boolean,
    harness?: string,
  ): Promise<void> {
    const run = this.controller?.createTestRun(request);
    if (!run) return;
    const say = (text: string): void => run.appendOutput(`${plainText(text)}\r\n`);
    try {
      await this.refresh();
      const asked = this.askedIn(request);
      const cases = asked.flatMap(({ leaf, ...rest }) =>
        'query' in leaf ? { ...rest, leaf } : [],
      );
      for (const { item, leaf } of asked) {
        if ('query' in leaf) run.started(item);
        else run.errored(item, messageAt(leaf.place, leaf.message));
      }
      if (cases.length === 0) return;
      const skills = [...new Set(cases.map(({ skill }) => skill))].map(({ path }) => ({
        path,
        cases: cases
          .filter(({ skill }) => skill.path === path)
          .map(({ leaf: { query, shouldTrigger } }) => ({ query, shouldTrigger })),
      }));
      const outcome = await this.respondent.run({ skills, harness, usesCache }, say, run.token);
      for (const [index, { item, skill, leaf }] of cases.entries()) {
        const verdict = outcome?.verdicts[index];
        if (!verdict || (verdict.status === 'error' && run.token.isCancellationRequested)) {
          run.skipped(item);
          continue;
        }
        report(run, item, leaf.place, verdict, outcome.model);
        this.scores.record(skill, leaf, verdict, outcome.model);
      }
      if (outcome)
        say(
          t(
            "A few neutral lines stood for the vendor's prose, and its own tools and skills were left out.",
          ),
        );
    } catch (error) {
      const message = new vscode.TestMessage((error as Error).message);
      for (const { item } of this.askedIn(request)) run.errored(item, message);
    } finally {
      run.end();
    }
  }

  /** By their ids, as a refresh may have replaced the items of the request. */
  private askedIn({
    include,
    exclude = [],
  }: vscode.TestRunRequest): { item: vscode.TestItem; skill: SkillView; leaf: Leaf }[] {
    return [...this.skills.values()].flatMap((skill) =>
      [...leavesOf(skill)].flatMap(([id, leaf]) => {
        const isIn = (items: readonly vscode.TestItem[]): boolean =>
          items.some(
            (each) => each.id === skill.path || (each.id === id && each.parent?.id === skill.path),
          );
        const item = this.controller?.items.get(skill.path)?.children.get(id);
        return item && (!include || isIn(include)) && !isIn(exclude) ? { item, skill, leaf } : [];
      }),
    );
  }
}

/** By ids that hold when lines move. */
function leavesOf({ path, cases, faults }: SkillView): Map<string, Leaf> {
  const leaves = new Map<string, Leaf>();
  for (const leaf of [...cases, ...faults]) {
    // An id cannot hold every character.
    let id = JSON.stringify([path, 'query' in leaf ? keyOf(leaf) : leaf.message]);
    while (leaves.has(id)) id += '+';
    leaves.set(id, leaf);
  }
  return leaves;
}

function itemOf(controller: vscode.TestController, skill: SkillView): vscode.TestItem {
  const create = (
    id: string,
    label: string,
    description: string,
    place: Place,
  ): vscode.TestItem => {
    const item = controller.createTestItem(
      id,
      plain(label.replace(/\s+/g, ' ')),
      vscode.Uri.file(place.path),
    );
    return Object.assign(item, { description, range: rangeOf(place) });
  };
  const item = create(skill.path, skill.name, skill.folder, skill.place);
  item.children.replace(
    [...leavesOf(skill)].map(([id, leaf]) => {
      if (!('query' in leaf)) return create(id, plainText(leaf.message), '', leaf.place);
      // The label comes first, since a narrow view cuts a request's end off.
      const label = leaf.shouldTrigger
        ? t('should load: {0}', leaf.query)
        : t('should not load: {0}', leaf.query);
      return create(id, label, '', leaf.place);
    }),
  );
  return item;
}

function report(
  run: vscode.TestRun,
  item: vscode.TestItem,
  place: Place,
  verdict: CaseVerdict,
  model: string,
): void {
  const { status, reason, harness, description, picked } = verdict;
  const line = `${item.label}\n  ${harness}, ${model}: ${plainText(reason)}\n`;
  // The output is a terminal, and the text is a project's.
  run.appendOutput(line.replace(/(?!\n)\p{Cc}/gu, ' ').replaceAll('\n', '\r\n'), undefined, item);
  if (status === 'passed') return run.passed(item);
  const sent = description
    ? t('The description as the model got it: {0}', description)
    : t('The model got its name without a description.');
  const isDescribed = status === 'failed' && picked.length > 0;
  const message = messageAt(place, reason, ...(isDescribed ? [sent] : []), `${harness}, ${model}`);
  run[status === 'failed' ? 'failed' : 'errored'](item, message);
}

function messageAt(place: Place, text: string, ...more: string[]): vscode.TestMessage {
  const location = new vscode.Location(vscode.Uri.file(place.path), rangeOf(place));
  return Object.assign(new vscode.TestMessage([plainText(text), ...more].join('\n\n')), {
    location,
  });
}
