import { exec } from 'node:child_process';

export const PROJECT = {
  'AGENTS.md': '# Harbour\nMoor at berth 4.\n',
  '.dsh/skills/tide-chart/SKILL.md':
    '---\nname: Tide_Chart\ndescription: Use when asked for tide times.\n---\nSteps.\n',
};

/** Runs a command line as a person would type it. */
export function shell(command: string, cwd: string, env = process.env) {
  return new Promise<{ status: number; stdout: string; stderr: string }>((resolve) =>
    exec(command, { cwd, env, maxBuffer: Infinity }, (error, stdout, stderr) =>
      resolve({ status: error ? (error.code ?? -1) : 0, stdout, stderr }),
    ),
  );
}

export async function succeed(command: string, cwd: string, env = process.env) {
  const { status, stdout, stderr } = await shell(command, cwd, env);
  if (status !== 0) throw new Error(`${command} ended with ${status}:\n${stdout}\n${stderr}`);
  return stdout;
}
