import os from 'node:os';
import type { Machine } from '../model/session';

export function thisMachine(): Machine {
  const now = new Date();
  const local = new Date(now.getTime() - now.getTimezoneOffset() * 60_000);
  return {
    home: os.homedir(),
    env: process.env,
    platform: process.platform,
    date: local.toISOString().slice(0, 10),
  };
}
