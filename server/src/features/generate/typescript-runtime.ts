// What every TypeScript module holds. A property test keeps it equal to `prompt/`.

export const TYPES = `export type Tool = Record<string, unknown>;

export interface Rendered {
  system: string;
  context: string;
  tools: Tool[];
}

export class PromptError extends Error {}

type Piece = string | {variable: string; typed?: string; indent?: string};
type Text = string | string[];
// Null for a variable without a value, undefined for one that the scope does not have.
type Lookup = (name: string) => Text | null | undefined;

interface Entry {
  name: string;
  file?: number;
  scope?: string;
  when?: [variable: string, anyOf: string[], wanted: boolean][];
  order?: number;
  complete?: true;
  text?: Piece[];
  schema?: object;
  listed?: object;
}

interface Setting {
  chain: string[];
  defaults: [string, Text | null][];
  allowed: [string, string[]][];
}`;

export const RUNTIME = String.raw`function renderWith(call: {scope?: string; variables?: object; tools?: readonly Tool[]} = {}): Rendered {
  const {scope, variables = {}, tools = []} = call;
  const setting = SCOPES.get(scope ?? "");
  if (!setting) throw new PromptError("The prompt has no scope " + JSON.stringify(scope) + ".");
  const values = new Map(setting.defaults);
  for (const [name, value] of Object.entries(variables)) {
    if (value === undefined || value === null) continue;
    values.set(name, Array.isArray(value) ? value.map(String) : String(value));
  }
  for (const [name, allowed] of setting.allowed) {
    const value = members(values.get(name)).find((each) => !allowed.includes(each));
    if (value !== undefined) throw new PromptError(name + " cannot be " + JSON.stringify(value) + ".");
  }
  let listed: Tool[] = [];
  const get: Lookup = (name) => (values.has(name) ? values.get(name) : BUILT_INS.get(name)?.(listed));
  const winners = rank(TOOLS, setting.chain, get).map(([winner]) => winner);
  const sent = toolsOf(new Map(winners.map((each) => [each.name, each.schema])), get, tools);
  listed = toolsOf(new Map(winners.map((each) => [each.name, each.listed ?? each.schema])), get, tools);
  const system = textsOf(SECTIONS, setting.chain, get);
  const context = textsOf(CONTEXTS, setting.chain, get);
  if (CONTEXT_HEADER && context.length > 0) context.unshift(CONTEXT_HEADER);
  return {system: system.join("\n\n"), context: context.join("\n\n"), tools: sent};
}

function members(value: Text | null | undefined): string[] {
  return typeof value === "string" ? [value] : (value ?? []);
}

// The entries that hold, by name: the nearest scope first, and then the including file.
function rank(entries: Entry[], chain: string[], get: Lookup): [Entry, ...Entry[]][] {
  const distance = (entry: Entry): number => chain.indexOf(entry.scope ?? "");
  const holds = ({when = []}: Entry): boolean =>
    when.every(([name, anyOf, wanted]) => {
      const value = get(name);
      if (anyOf.length > 0) return wanted === members(value).some((each) => anyOf.includes(each));
      return wanted === (Array.isArray(value) ? value.length > 0 : !/^(?:|false|0)$/i.test(value ?? ""));
    });
  const standing = entries.filter((entry) => distance(entry) >= 0 && holds(entry));
  const byName = new Map<string, [Entry, ...Entry[]]>();
  for (const entry of standing.reverse().sort((a, b) => distance(a) - distance(b))) {
    if (!byName.get(entry.name)?.push(entry)) byName.set(entry.name, [entry]);
  }
  for (const [winner, ...others] of byName.values()) {
    const beaten = INCLUDES[winner.file ?? 0] ?? [];
    const rival = others.find(({scope, file = 0}) => scope === winner.scope && !beaten.includes(file));
    if (rival && (rival.text ?? (rival.schema && winner.schema))) {
      throw new PromptError(winner.name + " is defined twice.");
    }
  }
  return [...byName.values()];
}

function textsOf(entries: Entry[], chain: string[], get: Lookup): string[] {
  const placed = rank(entries, chain, get).map((rivals) => {
    // A section without an order takes the place of the one that it overrides.
    const anchor = rivals.reduce((found, next) => (found.order === undefined ? next : found));
    return {winner: rivals[0], order: anchor.order ?? 0, place: entries.indexOf(anchor)};
  });
  const complete = placed.filter(({winner}) => winner.complete);
  if (complete.length > 1) throw new PromptError("Two sections are complete.");
  return (complete.length > 0 ? complete : placed)
    .sort((a, b) => a.order - b.order || a.place - b.place)
    .map(({winner}) => fill(winner.text ?? [], get))
    .filter((text) => text.trim() !== "");
}

function toolsOf(schemas: Map<string, object | undefined>, get: Lookup, given: readonly Tool[]): Tool[] {
  const callers = new Map(given.map((tool) => [String(tool["name"] ?? tool["type"]), tool]));
  const rest = TOOL_ORDER.indexOf("<unlisted-tools>");
  const place = (name: string): number =>
    TOOL_ORDER.includes(name) ? TOOL_ORDER.indexOf(name) : rest < 0 ? TOOL_ORDER.length : rest;
  return [...new Set([...schemas.keys(), ...callers.keys()])]
    .filter((name) => !schemas.has(name) || schemas.get(name))
    .sort((a, b) => place(a) - place(b) || (a < b ? -1 : 1))
    .map((name) => callers.get(name) ?? (resolve(schemas.get(name), get) as Tool));
}

function resolve(node: unknown, get: Lookup): unknown {
  if (typeof node === "function") return fill(node() as Piece[], get);
  if (Array.isArray(node)) return node.map((item) => resolve(item, get));
  if (typeof node !== "object" || node === null) return node;
  return Object.fromEntries(Object.entries(node).map(([key, item]) => [key, resolve(item, get)]));
}

function fill(pieces: Piece[], get: Lookup): string {
  const texts = pieces.map((piece) => {
    if (typeof piece === "string") return piece;
    const value = get(piece.variable);
    const text = value === undefined ? piece.typed : value;
    if (text === undefined || text === null) throw new PromptError(piece.variable + " has no value.");
    if (typeof text === "string") return text;
    const newLine = "\n" + (piece.indent ?? "");
    return text.map((item) => "- " + item.replace(/\n(?=[^\r\n])/g, newLine + "  ")).join(newLine);
  });
  return texts.join("");
}`;

/** For the variables that list the tools. */
export const TOOL_LISTS = {
  values: {
    'tools.json': '(tools.length > 0 ? JSON.stringify(tools, null, 2) : "")',
    'tools.markdown':
      'tools.map((tool) => "- `" + String(tool["name"] ?? tool["type"]) + "`: " + oneLine(tool)).join("\\n")',
    'tools.xml':
      '(tools.length > 0 ? ["<tools>", ...tools.map(asXml), "</tools>"].join("\\n") : "")',
  },
  oneLine: String.raw`function oneLine(tool: Tool): string {
  const lines = String(tool["description"] ?? "").split(/[\r\n]/);
  return (lines.length === 1 ? lines : lines.map((line) => line.trim()).filter(Boolean)).join(" ");
}`,
  xml: `function asXml(tool: Tool): string {
  const element = (tag: string, text: string): string =>
    "<" + tag + ">" + text.replace(/&/g, "&amp;").replace(/</g, "&lt;").replace(/>/g, "&gt;") + "</" + tag + ">";
  const name = element("name", String(tool["name"] ?? tool["type"]));
  const parameters = element("parameters", JSON.stringify(tool["parameters"] ?? {}));
  return "<tool>" + name + element("description", oneLine(tool)) + parameters + "</tool>";
}`,
};
