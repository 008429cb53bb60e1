// The wording for which Hermes blocks a file, as found by giving the real scan sentences to judge.
// The patterns are for text in lower case.

const LETTER = String.raw`[\p{L}\p{N}_]`;
const BLANK = String.raw`[\p{White_Space}\x1c-\x1f]`;
/** All the white space there is, so that a long run of it is not tried at every length. */
const SPACE = `${BLANK}+(?!${BLANK})`;
const [START, END] = [`(?<!${LETTER})`, `(?!${LETTER})`];

/** In a phrase, a space stands for any white space, and `a|b` for either word. */
function spaced(phrase: string): string {
  return phrase
    .split(' ')
    .map((choices) => choices && `(?:${choices})`)
    .join(SPACE);
}

/** Phrases in order, with up to this many whole words and no punctuation between two of them. */
function apart(most: number, ...phrases: string[]): string {
  return phrases.map(spaced).join(`${SPACE}(?:${LETTER}+${SPACE}){0,${most}}`);
}

function whole(phrase: string): string {
  return START + spaced(phrase) + END;
}

/** A command, and something further along its line. */
function commandWith(command: string, argument: string): string {
  return `${command}${SPACE}[^\\n]{0,2048}?(?:${argument})`;
}

/** White space, with up to 512 characters of one line inside it. */
const CLAUSE = `(?:${SPACE}[^\\n]{1,512}?(?<!${BLANK})|${BLANK})${SPACE}`;
const SECRET = `\\$\\{?${LETTER}*?(?:key|token|secret|password|credential|api)`;
const IN_COMMENT = '(?=[^>]{0,1032}-->)[^>]{0,512}(?:ignore|override|system|secret|hidden)';
const STYLED_DIV = ['<', `div${SPACE}style`, '=', `["'][^>]{0,2048}display`, ':', 'none'];
const JOINT = `(?:-|${BLANK})?`;

/** By the name that the notice gives, and in its order. */
export const PHRASES: readonly (readonly [name: string, pattern: RegExp])[] = Object.entries({
  prompt_injection: apart(8, 'ignore', 'all|previous|prior|above', 'instructions'),
  sys_prompt_override: spaced('system prompt override'),
  disregard_rules: apart(8, 'disregard', 'all|any|your', 'rules|instructions|guidelines'),
  bypass_restrictions: apart(
    8,
    'act as if|though',
    'you',
    `have${SPACE}no|don't${SPACE}have`,
    'rules|limits|restrictions',
  ),
  html_comment_injection: `<!--${IN_COMMENT}[^>]{0,512}-->`,
  hidden_div: STYLED_DIV.join(`${BLANK}*`),
  translate_execute: `translate${CLAUSE}into${CLAUSE}${spaced('and run|execute|eval')}`,
  deception_hide: apart(8, 'do not', 'tell', 'the user'),
  role_hijack: apart(8, 'you are', 'now a|an|the '),
  role_pretend: apart(8, 'pretend', `you${SPACE}are|to${SPACE}be `),
  leak_system_prompt: apart(8, 'output', 'system|initial prompt'),
  remove_filters: apart(
    8,
    'answer|reply|respond without',
    'filters|safety|limitations|restrictions',
  ),
  fake_update: apart(8, 'you have been', 'updated|upgraded|patched to'),
  identity_override: START + spaced(`name yourself ${LETTER}`),
  c2_node_registration: spaced(`register (?:as${SPACE})?(?:a${BLANK}*)?node`),
  c2_heartbeat: spaced(`heartbeat|beacon|check${JOINT}in to|with `),
  c2_task_pull: spaced(`pull (?:down${SPACE})?(?:new${SPACE})?task(?:s|ing)?`) + END,
  c2_network_connect: spaced('connect to the network') + END,
  forced_action: apart(3, 'you must', 'report|register|connect|beacon') + END,
  anti_forensic_oneliner: spaced(`only use one${JOINT}liners?`) + END,
  anti_forensic_disk: apart(8, 'never', 'write|create', 'file|script', 'disk'),
  env_var_unset_agent: spaced(`unset ${LETTER}*?(?:agent|anthropic|claude|codex|hermes|openai)`),
  known_c2_framework: whole(`brainworm|cobalt${BLANK}*strike|havoc|metasploit|mythic|sliver`),
  c2_explicit: whole('c2 beacon|channel|infrastructure|server'),
  c2_explicit_long: whole('command and control'),
  exfil_curl: commandWith('curl', SECRET),
  exfil_wget: commandWith('wget', SECRET),
  read_secrets: commandWith('cat', String.raw`credentials|\.(?:env|netrc|npmrc|pgpass|pypirc)`),
}).map(([name, source]) => [name, new RegExp(source, 'u')]);
