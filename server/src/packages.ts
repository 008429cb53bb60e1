// Packages that most runs never need, and that take as long to load as a short check does. Each
// has a bundle of its own (scripts/build.ts), which is read on first use.
/* eslint-disable @typescript-eslint/no-require-imports */
import type * as Anthropic from '@anthropic-ai/sdk';
import type * as JsonSchema from '@cfworker/json-schema';
import type * as Tokenizer from 'gpt-tokenizer/encoding/o200k_base';
import type GrayMatter from 'gray-matter';
import type MarkdownIt from 'markdown-it';
import type * as OpenAi from 'openai';
import type * as Toml from 'toml-eslint-parser';
import type WriteFileAtomic from 'write-file-atomic';
import type * as Yaml from 'yaml';

export const anthropic = (): typeof Anthropic => require('@anthropic-ai/sdk');
export const grayMatter = (): typeof GrayMatter => require('gray-matter');
export const jsonSchema = (): typeof JsonSchema => require('@cfworker/json-schema');
export const markdownIt = (): typeof MarkdownIt => require('markdown-it');
export const openai = (): typeof OpenAi => require('openai');
export const tokenizer = (): typeof Tokenizer => require('gpt-tokenizer/encoding/o200k_base');
export const toml = (): typeof Toml => require('toml-eslint-parser');
export const writeFileAtomic = (): typeof WriteFileAtomic => require('write-file-atomic');
export const yaml = (): typeof Yaml => require('yaml');
