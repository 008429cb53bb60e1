export { exportOf } from './export';
export { findIn } from './find';
export { Preview } from './preview';
export { matrixView, projectViews, whyView } from './reach';
export { setupFor } from './setup';
export type { Steps } from './steps';
export { sourceOf, spotOf } from './sync';
export { tokenCountsOf } from './token-counts';
export { unsentIn } from './unsent';
