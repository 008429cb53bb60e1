// npm run bench: prints the table of docs/performance.md.
import { Command, Option } from 'commander';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { inTempFolder } from '../record/probe';
import { coldCheck, realRepositories, start } from './check';
import { keystrokes, largeRepository, longSession, panelUpdate } from './editing';
import { keystrokeToPanel } from './editor';
import { growth } from './growth';
import { hook } from './hook';
import { hostileInput } from './hostile';
import { library } from './library';
import { largeLogs } from './logs';
import type { Bench, Row } from './measure';

const MEASURES: Record<string, (bench: Bench) => Row[] | Promise<Row[]>> = {
  start,
  repositories: realRepositories,
  cold: coldCheck,
  growth,
  library,
  hook,
  keystrokes,
  large: largeRepository,
  memory: longSession,
  panel: panelUpdate,
  editor: keystrokeToPanel,
  hostile: hostileInput,
  logs: largeLogs,
};

const {
  only,
  skills,
  agnix,
  repository = [],
} = new Command('npm run bench --')
  .addOption(new Option('--only <name...>', 'run just these').choices(Object.keys(MEASURES)))
  .option('--skills <folder>', 'gather every SKILL.md below it, in place of generated ones')
  .option('--agnix <program>', 'the linter agnix, to compare with')
  .option('--repository <folder...>', 'checkouts to compare with agnix on')
  .parse()
  .opts<{ only?: string[]; skills?: string; agnix?: string; repository?: string[] }>();

void inTempFolder(async (scratch) => {
  const folder = (name: string): string => {
    fs.mkdirSync(path.join(scratch, name));
    return path.join(scratch, name);
  };
  const home = folder('home');
  const env = { HOME: home, USERPROFILE: home, CI: '1', PATH: process.env.PATH };
  const bench = {
    folder,
    env,
    skills,
    agnix: agnix && path.resolve(agnix),
    repositories: repository,
  };
  console.log(`Node ${process.version}, ${os.availableParallelism()} × ${os.cpus()[0]?.model}\n`);
  console.log('| what | measured | target | holds |\n| --- | --- | --- | --- |');
  for (const name of only ?? Object.keys(MEASURES)) {
    for (const { what, measured, target, holds } of (await MEASURES[name]?.(bench)) ?? []) {
      console.log(`| ${what} | ${measured} | ${target} | ${holds ? 'yes' : 'no'} |`);
      if (!holds) process.exitCode = 1;
    }
  }
});
