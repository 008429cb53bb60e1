export { casesOf, type SkillCases, type TriggerCase } from './cases';
export { trialsOf, type Trial } from './catalog';
export { modelRunner } from './model-runner';
export { planOf, type Plan } from './plan';
export { runTrials, type AnswerCache, type RunOptions } from './run-cases';
export type { Runner } from './runner';
export type { Verdict } from './verdict';
