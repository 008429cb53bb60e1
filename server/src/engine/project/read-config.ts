import type { Files } from '../../files/files';
import { globFault } from '../../files/globs';
import * as paths from '../../files/paths';
import { query } from '../../files/query';
import { isAbsent } from '../../files/search';
import type { Range, SourceFile } from '../../files/source-file';
import { HARNESSES } from '../../harnesses';
import { excerpt, msg, type Message } from '../../i18n';
import { changeTo, type Cause } from '../../model/cause';
import type { Harness } from '../../model/harness';
import { isVersion } from '../../model/release';
import type { Options } from '../../model/session';
import { describeFault, encodingCause, isNotText } from '../../model/unreadable';
import { RULES } from '../../rules';
import { scalarOf, stringOf, type DataNode, type Field } from '../../syntax/data';
import { meantBy } from '../../syntax/meant';
import { parseYaml } from '../../syntax/yaml';
import {
  CONFIG_NAME,
  DEFAULT_CONFIG,
  LEVELS,
  matcherOf,
  type Config,
  type Level,
  type Matcher,
  type RuleSettings,
} from './config';

const TOP_KEYS = [
  'harnesses',
  'releases',
  'home',
  'baseline',
  'prompts',
  'templates',
  'ignore',
  'rules',
  'limits',
  'overrides',
];
const MISNAMINGS = ['preamble', '.preamble', 'Preamble', 'PREAMBLE']
  .flatMap((stem) => [`${stem}.yml`, `${stem}.yaml`])
  .filter((name) => name !== CONFIG_NAME);

export const readConfig = query((files: Files, root: string): Config => {
  const path = paths.child(root, CONFIG_NAME);
  const file = files.read(path);
  if (isAbsent(file)) {
    const misnamed = MISNAMINGS.map((name) => paths.child(root, name)).find((each) =>
      files.isFile(each),
    );
    if (!misnamed) return DEFAULT_CONFIG;
    return unread(misnamed, msg('This file is not read.'), msg('Rename it to `{0}`.', CONFIG_NAME));
  }
  if (file.fault) return unread(path, describeFault(file));
  if (!isNotText(file)) return new ConfigReader(file).read();
  const { reason, advice } = encodingCause(file, 'drops');
  return unread(path, reason, advice);
});

function unread(path: string, reason: Message, advice?: Message): Config {
  const at = { path, start: 0, end: 0 };
  const cause: Cause = { code: 'config', at, severity: 'error', reason, advice };
  return { ...DEFAULT_CONFIG, path, causes: [cause] };
}

function unquotedGlob(): Message {
  return msg('A glob that starts with `*` or `!` needs quotes.');
}

class ConfigReader {
  private readonly causes: Cause[] = [];

  constructor(private readonly file: SourceFile) {}

  read(): Config {
    const { path } = this.file;
    const { root, faults } = parseYaml(this.file.text);
    if (faults[0]) {
      const isGlob = this.file.text[faults[0].start] === '*';
      const reason = msg('This is not valid YAML. {0}', faults[0].message);
      this.fault(faults[0], isGlob ? unquotedGlob() : reason);
      return { ...DEFAULT_CONFIG, path, causes: this.causes };
    }
    const withOptions = HARNESSES.filter((harness) => harness.options);
    const top = this.map(root, [...TOP_KEYS, ...withOptions.map(({ id }) => id), '$schema']);
    const ids = HARNESSES.map(({ id }) => id);
    const harnesses = this.list(top.get('harnesses')).flatMap((id) => this.oneOf(id, ids) ?? []);
    return {
      path,
      harnesses: harnesses.length > 0 ? harnesses : undefined,
      options: Object.fromEntries(
        withOptions.map((harness) => [harness.id, this.options(harness, top.get(harness.id))]),
      ),
      releases: Object.fromEntries(
        [...this.map(top.get('releases'), ids)].map(([id, node]) => [id, this.version(node)]),
      ),
      valuesAt: Object.fromEntries([...top].map(([key, node]) => [key, this.file.at(node)])),
      home: this.string(top.get('home')),
      baseline: this.string(top.get('baseline')),
      isPrompt: this.globs(top.get('prompts'), false),
      isTemplate: this.globs(top.get('templates'), false),
      isIgnored: this.globs(top.get('ignore')),
      ...this.settings(top, ['description', 'instructions', 'window']),
      overrides: this.list(top.get('overrides')).map((item) => {
        const keys = this.map(item, ['files', 'rules', 'limits']);
        if (!keys.has('files')) this.fault(item, msg('An override needs `files`.'));
        const settings = this.settings(keys, ['description', 'instructions']);
        return { matches: this.globs(keys.get('files')), ...settings };
      }),
      causes: this.causes,
    };
  }

  private settings(keys: Map<string, DataNode>, limitNames: string[]): RuleSettings {
    const rules: Record<string, Level> = {};
    const ruleIds = RULES.map(({ id }) => id);
    for (const [id, node] of this.map(keys.get('rules'), ruleIds)) {
      const level = this.oneOf(node, LEVELS);
      if (level) rules[id] = level;
    }
    const limits: Record<string, number> = {};
    for (const [name, node] of this.map(keys.get('limits'), limitNames)) {
      const value = scalarOf(node);
      if (typeof value === 'number' && Number.isInteger(value) && value > 0) limits[name] = value;
      else this.fault(node, msg('`{0}` must be a whole number above 0.', name));
    }
    return { rules, limits };
  }

  private options({ options = {} }: Harness, node: DataNode | undefined): Options {
    return Object.fromEntries(
      [...this.map(node, Object.keys(options))].map(([name, value]) => {
        const allowed = options[name] ?? [];
        return [name, allowed.length > 0 ? this.oneOf(value, allowed) : this.string(value)];
      }),
    );
  }

  private version(node: DataNode): string | undefined {
    const text = this.string(node);
    if (text === undefined || isVersion(text)) return text;
    this.fault(node, msg('`{0}` is not a version, such as `1.2.0`.', excerpt(text)));
    return undefined;
  }

  private globs(node: DataNode | undefined, folders = true): Matcher | undefined {
    const globs = this.list(node).flatMap((item) => {
      const glob = this.string(item) ?? '';
      const fault = globFault(glob);
      if (fault) this.fault(item, fault);
      return fault ? [] : glob;
    });
    return matcherOf(globs, { folders });
  }

  private map(node: DataNode | undefined, known: readonly string[]): Map<string, DataNode> {
    if (!node || scalarOf(node) === null) return new Map();
    if (node.kind !== 'map') {
      this.fault(node, msg('Keys and values are expected here.'));
      return new Map();
    }
    const isKnown = ({ name, key }: Field): boolean =>
      known.includes(name) ||
      this.unknown(key, msg('Unknown key `{0}`.', excerpt(name)), name, known);
    return new Map(node.fields.filter(isKnown).map(({ name, value }) => [name, value]));
  }

  /** One value stands for a list of one. */
  private list(node: DataNode | undefined): readonly DataNode[] {
    if (!node || scalarOf(node) === null) return [];
    return node.kind === 'list' ? node.items : [node];
  }

  private string(node: DataNode | undefined): string | undefined {
    if (!node) return undefined;
    const isText = node.kind === 'scalar' && node.value !== null && typeof node.value !== 'boolean';
    // YAML takes `!vendor` for a tag.
    if (node.tag?.startsWith('!')) this.fault(node, unquotedGlob());
    else if (isText) return node.typed;
    else this.fault(node, msg('Text is expected here.'));
    return undefined;
  }

  private oneOf<T extends string>(node: DataNode, allowed: readonly T[]): T | undefined {
    const value = allowed.find((each) => each === stringOf(node));
    if (value !== undefined) return value;
    const typed = this.file.text.slice(node.start, node.end);
    this.unknown(node, msg('Unknown value `{0}`.', excerpt(typed)), typed, allowed);
    return undefined;
  }

  private unknown(range: Range, reason: Message, typed: string, known: readonly string[]): false {
    const meant = meantBy(typed, known);
    const at = this.file.at(range);
    const cause: Cause = { code: 'config', at, severity: 'error', reason };
    if (meant === undefined) {
      const names = known.filter((each) => !each.startsWith('$')).join(', ');
      this.causes.push({ ...cause, advice: msg('Use one of: {0}.', names) });
    } else {
      const fix = changeTo(at, meant);
      this.causes.push({ ...cause, advice: msg('Did you mean `{0}`?', meant), fixes: [fix] });
    }
    return false;
  }

  private fault(range: Range, reason: Message): void {
    this.causes.push({ code: 'config', at: this.file.at(range), severity: 'error', reason });
  }
}
