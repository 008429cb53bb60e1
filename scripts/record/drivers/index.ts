import type { Driver } from '../driver';
import { Refusal } from '../refusal';
import { claudeCode } from './claude-code';
import { codex } from './codex';
import { copilot } from './copilot';
import { copilotVscode } from './copilot-vscode';
import { dsh } from './dsh';
import { gemini } from './gemini';
import { hermes } from './hermes';
import { opencode } from './opencode';
import { qwenCode } from './qwen-code';
import { qwenpaw } from './qwenpaw';

export const DRIVERS: Driver[] = [
  dsh,
  codex,
  claudeCode,
  gemini,
  opencode,
  copilot,
  copilotVscode,
  qwenCode,
  qwenpaw,
  hermes,
];

export function driverOf(id: string, version?: string): Driver {
  const driver = DRIVERS.find((candidate) => candidate.id === id);
  if (driver) return driver.earlier?.find((each) => each.version === version) ?? driver;
  const known = DRIVERS.map((candidate) => candidate.id).join(', ');
  throw new Refusal(`There is no driver for ${id}. The recorder runs: ${known}.`);
}
