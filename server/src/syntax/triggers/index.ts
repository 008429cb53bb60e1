export { findTrigger, type Trigger } from './find';
export { withTriggerFirst } from './move';
export { shortenedTo } from './shorten';
