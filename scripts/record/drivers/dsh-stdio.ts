// A client for the profiles that speak JSON-RPC on stdio. It starts the command in its arguments,
// plays one turn, and exits with 1 if dsh refuses.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { PROMPT } from '../driver';

type Reply = { id?: number; method?: string; result?: { sessionId?: string }; error?: unknown };

const [program = '', ...args] = process.argv.slice(2);
const server = spawn(program, args, { stdio: ['pipe', 'pipe', 'inherit'] });
server.on('close', (status) => process.exit(status ?? 1));
const lines = createInterface(server.stdout)[Symbol.asyncIterator]();
let id = 0;

async function call(method: string, params: object): Promise<Reply['result']> {
  server.stdin.write(`${JSON.stringify({ jsonrpc: '2.0', id: ++id, method, params })}\n`);
  for (let line = await lines.next(); !line.done; line = await lines.next()) {
    const reply: Reply = JSON.parse(line.value);
    if (reply.method || reply.id !== id) continue;
    if (reply.error) throw new Error(`${method}: ${JSON.stringify(reply.error)}`);
    return reply.result;
  }
  throw new Error(`${method} got no answer.`);
}

async function playTurn(): Promise<void> {
  const cwd = process.cwd();
  const content = [{ type: 'text', text: PROMPT }];
  if (args.includes('acp')) {
    await call('initialize', { protocolVersion: 1, clientCapabilities: {} });
    const session = await call('session/new', { cwd, mcpServers: [] });
    await call('session/prompt', { sessionId: session?.sessionId, prompt: content });
  } else {
    // The caller names the model. This is the one that the other profiles start with.
    await call('initialize', { cwd, provider: 'deepseek-official', model: 'deepseek-flash' });
    await call('session/prompt', { sessionId: 'session-1', contentBlocks: content });
    await call('session/wait', { sessionId: 'session-1' });
  }
  server.stdin.end();
}

playTurn().catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
