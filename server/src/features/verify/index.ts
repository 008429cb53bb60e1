export { verify } from './compare';
export { LogLibrary } from './library';
export { loggedTextsFor, runReports, useLabel } from './panel';
export type { Log } from './read-log';
export type { Usage, Verification } from './report';
export { lastLogs, logAt, verifyNewest, type LastLogs } from './logs';
export { usageOf } from './usage';
export { usageView, verificationView } from './view';
