// The table of a project's files: whether each reaches each harness, and what it costs there.
import { callablesOf, recordOf, verdictAsAssembled, type Project } from '../../engine';
import * as paths from '../../files/paths';
import { harnessById, HARNESSES } from '../../harnesses';
import { t } from '../../i18n';
import { distinctBy, sum } from '../../lists';
import type { Kind } from '../../model/kinds';
import type { FileView, Matrix, MatrixRow, Setup } from '../../protocol';
import { competitorOf } from '../../rules/skill/competing';
import { costOf, type Cost, type FileCost } from '../cost';
import { answersOf, matrixRowsOf, reachOf, whyOf, type FileReach } from '../reach';
import { publishedOf } from '../reach/published';
import { linkTo } from './places';
import { failuresFirst, fileView } from './reach';
import { stateOf } from './setup';

/** It yields after each file, so that the server can answer a keystroke. */
export function* matrixView(
  project: Project,
  asksAll = false,
  setup?: Setup,
): Generator<void, Matrix> {
  if (setup?.options.file) return promptMatrix(project, setup, setup.options.file);
  const applying = project.harnesses;
  const shown = setup && harnessById(setup.harness);
  const columns = [...new Set([...applying, ...(asksAll ? HARNESSES : []), shown ?? []].flat())];
  const options = setup ? { [setup.harness]: setup.options } : {};
  const costs: Cost[] = [];
  for (const harness of setup ? columns : []) {
    const request = harness === shown ? setup : { cwd: setup?.cwd };
    costs.push(costOf(project, harness, project.session(harness, request)));
    yield;
  }
  const withCost = costing(
    project,
    costs,
    costs.find(({ harness }) => harness === shown),
  );
  const [rows, files]: [FileReach[], MatrixRow[]] = [[], []];
  // An import or a config is no agent file, and still has a cost.
  const listed = [...matrixRowsOf(project), ...costs.flatMap((cost) => filesIn(project, cost))];
  for (const { path, kind } of distinctBy(listed, ({ path }) => path)) {
    const row = { ...whyOf(project, path, undefined, columns, options), kind };
    const view = fileView(project, path, kind, row.harnesses);
    const isOthers = row.owner?.status === 'not-modelled' && view.status === 'unseen';
    rows.push(row);
    files.push(
      withCost(
        isOthers ? { ...fileView(project, path, kind, answersOf(row)), reach: view.reach } : view,
      ),
    );
    yield;
  }
  const published = publishedOf(rows);
  return {
    project: project.workspace.nameOf(project.root),
    harnesses: columns.map((harness) => ({
      title: harness.title,
      applies: applying.includes(harness),
      isShown: harness === shown,
    })),
    otherHarnesses: HARNESSES.length - applying.length,
    published: published && {
      ...published,
      faults: published.faults.map(({ at, ...fault }) => ({
        ...fault,
        first: linkTo(project, at),
      })),
    },
    files: files.sort(failuresFirst),
    folder: setup && setup.cwd !== project.root ? project.display(setup.cwd) : undefined,
    totals: totalsOf(costs),
  };
}

/** The files that one prompt file is made of, in the picked scope. */
function promptMatrix(project: Project, setup: Setup, file: string): Matrix {
  const { assembler, session } = stateOf(project.workspace, setup);
  const cost = costOf(project, assembler, session);
  const files = filesIn(project, cost).flatMap(({ path }) => {
    const verdict = verdictAsAssembled(project, assembler, session, path);
    const reach = verdict && reachOf(project, path, assembler, session, verdict);
    return reach ? fileView(project, path, 'prompt', [reach]) : [];
  });
  return {
    project: project.workspace.nameOf(project.root),
    harnesses: [{ title: paths.basename(file), applies: true, isShown: true }],
    otherHarnesses: 0,
    files: files.map(costing(project, [cost], cost)),
    totals: totalsOf([cost]),
  };
}

function filesIn(project: Project, { parts }: Cost): { path: string; kind: Kind }[] {
  return parts.map(({ path }) => ({ path, kind: recordOf(project, path).kind ?? 'instructions' }));
}

function costing(
  project: Project,
  costs: readonly Cost[],
  shown: Cost | undefined,
): (file: FileView) => MatrixRow {
  const byPath = (files: readonly FileCost[] = []): Map<string, number> =>
    new Map(files.map(({ path, tokens }) => [path, tokens]));
  const always = costs.map(({ parts }) => byPath(parts));
  const later = byPath(shown?.later);
  return (file) => {
    const twin = costs.length > 0 && competitorOf(callablesOf(project), file.path);
    return {
      ...file,
      tokens: always.map((tokens) => tokens.get(file.path) ?? 0),
      later: later.get(file.path) ?? 0,
      competesWith: twin && twin !== 'crowded' ? twin.other.name : undefined,
    };
  };
}

/** A plugin's users get none of the repository's own files, so the two are summed apart. */
function totalsOf(costs: readonly Cost[]): Matrix['totals'] {
  const total = (label: string, tokensOf: (cost: Cost) => number): Matrix['totals'][number] => ({
    label,
    tokens: costs.map(tokensOf),
  });
  const own = ({ parts }: Cost): number =>
    sum(parts.map((each) => (each.asInstalled ? 0 : each.tokens)));
  const names = [...new Set(costs.flatMap(({ plugins }) => plugins.map(({ name }) => name)))];
  if (names.length === 0) return costs.length > 0 ? [total(t('In every request'), own)] : [];
  const isSeveral = costs.some(({ plugins }) => plugins.length > 1);
  return [
    total(t('In this repository'), own),
    total(t('As installed'), ({ installed }) => installed.tokens),
    ...(isSeveral ? names : []).map((name) =>
      total(name, ({ plugins }) => plugins.find((each) => each.name === name)?.tokens ?? 0),
    ),
  ];
}
