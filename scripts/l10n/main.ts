// Lists the messages whose translation is missing, stale or broken.
import { allProblems } from './problems';

const problems = allProblems();
console.log(problems.join('\n') || 'Every message is translated.');
process.exitCode = problems.length > 0 ? 1 : 0;
