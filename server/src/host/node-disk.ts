import type { Disk } from '../files/disk';
import { fileDisk } from './file-disk';
import { gitFacts } from './git/facts';

export const nodeDisk: Disk = { ...fileDisk, git: gitFacts };
