// The one door to the engine.

// The workspace, its projects and their config.
export { CONFIG_NAME, settingsFor } from './project/config';
export { isIgnored, isIgnoredByConfig } from './project/ignored';
export { ownerOf, ROOT_MARKERS } from './project/inventory';
export { firstMatch } from './project/matching';
export {
  isInstructionName,
  MANIFESTS,
  otherToolOf,
  PROJECT_FOLDERS,
  usualNameFor,
} from './project/patterns';
export { Project, projectAt, projectOf } from './project/project';
export { readConfig } from './project/read-config';
export { isSampleProject } from './project/samples';
export type { Evidence, Use } from './project/uses';
export { rootOf, treesToWatch, Workspace, type WorkspaceSettings } from './project/workspace';

// What a run receives. `Workspace.after` gives the same after some edits.
export { assemblyOf, baseAssemblyOf, catalogOf, catalogsOf, entriesOf } from './runs/assemble';
export { conversationOf, isCallable, pastOf } from './runs/conversation';
export { anyFileIn, withLaterParts } from './runs/later';
export { listingsOf, overflowsOf } from './runs/listings';
export { promptFilesOf } from './runs/prompt-files';
export {
  allCatalogRunsOf,
  catalogRunsOf,
  filesOfPrompt,
  harnessRunsOf,
  isRendering,
  runsOfPrompt,
  runsOfPrompts,
  workingFoldersOf,
} from './runs/runs';

// What a file is, and where it stands.
export { unmodelledKindIn } from './place/classify';
export { isNameTaken } from './place/roots';

// What becomes of a file.
export { absence, fragmentNote, misplacementIn, ownFolderOf, verdictOf } from './facts/absence';
export { caseFilesOf } from './facts/case-files';
export { bundleOf } from './facts/bundled';
export { basesOf, callablesNamed, callablesOf, lookupsOf } from './facts/lookups';
export { namesakesOf, neighboursOf } from './facts/neighbours';
export {
  externalNote,
  isExternal,
  withEmptyRoot,
  withholdingIn,
  withoutHome,
} from './facts/privacy';
export {
  bundledFilesOf,
  filesUnder,
  homeFilesOf,
  ownFilesOf,
  skillLeadingTo,
} from './facts/project-files';
export { recordOf } from './facts/record';
export { verdictAsAssembled, type Reach, type Verdict } from './facts/verdict';
