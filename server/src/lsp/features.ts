import { agents } from './agents';
import { commands } from './commands';
import { connect } from './connect';
import type { Feature } from './context';
import { diagnostics } from './diagnostics';
import { editing } from './editing';
import { fixes } from './fixes';
import { navigation } from './navigation';
import { newSkill } from './new-skill';
import { overrides } from './overrides';
import { panel } from './panel';
import { proof } from './proof';
import { sync } from './sync';
import { trigger } from './trigger';
import { unify } from './unify';

export const FEATURES: readonly Feature[] = [
  // `sync` is first, so that the others see each change after `files` has it.
  sync,
  agents,
  diagnostics,
  fixes,
  navigation,
  connect,
  newSkill,
  overrides,
  panel,
  editing,
  proof,
  trigger,
  unify,
  // `commands` is last, so that it knows them all.
  commands,
];
