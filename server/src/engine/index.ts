// The one door to the engine.

// The workspace, its projects and their config.
export { CONFIG_NAME, settingsFor } from './project/config';
export { isIgnoredByConfig } from './project/ignored';
export { ownerOf, ROOT_MARKERS } from './project/inventory';
export { firstMatch, mayHaveFile } from './project/matching';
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
export { rootOf, treesToWatch, Workspace, type WorkspaceSettings } from './project/workspace';

// What a run receives. `Workspace.after` gives the same after some edits.
export { assemblyOf, baseAssemblyOf, catalogOf, entriesOf } from './runs/assemble';
export { conversationOf, isCallable, pastOf } from './runs/conversation';
export { anyFileIn, withLaterParts } from './runs/later';
export { listingsOf, overflowsOf, runsListing } from './runs/listings';
export { promptFilesOf } from './runs/prompt-files';
export {
  allCatalogRunsOf,
  catalogRunsFor,
  catalogRunsOf,
  filesOfPrompt,
  harnessRunsOf,
  runsOfPrompt,
  runsOfPrompts,
  workingFoldersOf,
  type CatalogRun,
} from './runs/runs';

// What a file is, and where it stands.
export { formOf, kindOf, unmodelledKindIn } from './place/kinds';
export { misplacementsOf } from './place/misplaced';
export { danglingLinksOf, isNameTaken } from './place/skill-place';

// What becomes of a file.
export { absence, misplacementIn, ownFolderOf } from './facts/absence';
export { basesOf, callablesNamed, callablesOf, lookupsOf } from './facts/lookups';
export { externalNote, isExternal, withholdingIn, withoutHome } from './facts/privacy';
export { filesUnder, homeFilesOf, ownFilesOf } from './facts/project-files';
export { fatesOf, harnessRecordOf, promptRecordOf, recordOf } from './facts/record';
export {
  verdictAsAssembled,
  verdictIn,
  verdictInOwnVariant,
  type Reach,
  type Verdict,
} from './facts/verdict';
