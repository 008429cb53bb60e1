export { verify } from './compare';
export { LogLibrary, type RecentLogs } from './library';
export { loggedTextsFor, runReports, useLabel } from './panel';
export type { Log } from './read-log';
export type { Usage, Verification } from './report';
export { lastLogs, logAt, loggingHarnesses } from './runs';
export { folderOf, usageOf } from './usage';
export { usageView, verificationView } from './view';
