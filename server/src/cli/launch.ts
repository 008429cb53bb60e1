#!/usr/bin/env node
import module from 'node:module';

// Compiling is a good part of a short run. Node has this cache from version 22.8.
(module as { enableCompileCache?(): unknown }).enableCompileCache?.();
void import('./main');
