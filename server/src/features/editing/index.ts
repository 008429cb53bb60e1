// Editing help, in offsets. It knows nothing of the language server protocol.
export { completionsAt } from './complete';
export { definitionsAt } from './definition';
export { hintsOf } from './hints';
export { hoverAt, type Paragraph } from './hover';
export { linksOf } from './links';
export { editsFollowing } from './move';
export { nameReferencesAt } from './names';
export { foldsOf, outlineOf, type OutlineItem } from './outline';
export { editsRenaming, renamableAt, type Refused, type Renamable } from './rename';
export type { Suggestion } from './suggestion';
export { referencesAt } from './symbols';
