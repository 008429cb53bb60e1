import { claudeCode } from './claude-code';
import { codex } from './codex';
import { copilot } from './copilot';
import { copilotVscode } from './copilot-vscode';
import { cursor } from './cursor';
import { dsh } from './dsh';
import { gemini } from './gemini';
import type { Harness } from '../model/harness';
import { hermes } from './hermes';
import { opencode } from './opencode';
import { qwenCode } from './qwen-code';
import { qwenpaw } from './qwenpaw';

/** Every harness, in the order in which they are shown. */
export const HARNESSES: readonly Harness[] = [
  dsh,
  qwenpaw,
  codex,
  claudeCode,
  gemini,
  opencode,
  hermes,
  copilot,
  copilotVscode,
  cursor,
  qwenCode,
];

export function harnessById(id: string): Harness | undefined {
  return HARNESSES.find((harness) => harness.id === id);
}
