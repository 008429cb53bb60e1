import { describe, expect, test } from 'vitest';
import { modelRunner } from '../../server/src/features/trigger';
import { endpointModel, type Endpoint } from '../../server/src/host/endpoint';
import { runCase, type Setup } from '../features/trigger/support';
import { loads, mockModel, type Reply } from '../support/mock-model';

const KEY = 'sk-dummy-0123456789';
const limited = (seconds: string): Reply => ({ status: 429, headers: { 'retry-after': seconds } });

describe.each([
  ['openai', '/v1/chat/completions'],
  ['anthropic', '/v1/messages'],
] as const)('the %s API', (api, url) => {
  async function ask(
    script: Parameters<typeof mockModel>[0],
    setup: Setup & Partial<Endpoint> = {},
  ) {
    const { baseUrl, requests } = await mockModel(script);
    const runner = modelRunner(endpointModel({ api, baseUrl, model: 'm', key: KEY, ...setup }));
    return { ...(await runCase([], { runner, ...setup })), requests };
  }

  test('gets the model, the tools and the key', async () => {
    const { status, requests } = await ask(() => loads('tides'));
    expect(status).toBe('passed');
    expect(requests).toMatchObject([
      { url, headers: { authorization: expect.stringContaining(KEY) }, body: { model: 'm' } },
    ]);
    expect(JSON.stringify(requests[0]!.body.tools)).toContain('"required":["name"]');
  });

  test('gets no key where none is given', async () => {
    const { status, requests } = await ask(() => loads('tides'), { key: undefined });
    expect([status, requests[0]!.headers.authorization]).toEqual(['passed', undefined]);
  });

  test('gets the result of another call first, and may load two skills at once', async () => {
    const { runs, requests } = await ask(({ step }) =>
      step === 0 ? { calls: [['read_file', { path: 'a' }]] } : loads('berths', 'tides'),
    );
    expect(runs).toEqual([{ loaded: ['berths', 'tides'] }]);
    expect(JSON.stringify(requests[1]!.body.messages.at(-1))).toMatch(/"tool_(call|use)_id":"c0"/);
  });

  test.each<[string, Reply, string, number]>([
    ['an empty reply', {}, 'empty', 1],
    ['a refusal', { text: 'No.', isRefusal: true }, 'refused', 1],
    ['other JSON', { status: 200, body: '{"error": "none"}' }, 'is not a', 1],
    ['no JSON', { status: 200, body: '<html>' }, 'failed', 1],
    ['a bad request', { status: 400, body: '{"error": {"message": "Too long"}}' }, 'Too long', 1],
    ['a redirect', { status: 307, headers: { location: '/elsewhere' } }, 'redirect', 1],
    ['a fault of the server', { status: 500 }, '500', 3],
    ['a rate limit that stays', limited('0'), '429', 3],
  ])('%s is an error', async (_, reply, reason, count) => {
    const result = await ask(() => reply, { shouldTrigger: false });
    expect(result).toMatchObject({ status: 'error', reason: expect.stringContaining(reason) });
    expect(result.requests).toHaveLength(count);
  });

  test('a time-out is an error', async () => {
    const { status, reason } = await ask(() => new Promise(() => {}), { timeoutSeconds: 0.05 });
    expect([status, reason]).toEqual(['error', 'No answer came within 0.05 s.']);
  });

  test('is asked again only after Retry-After', async () => {
    let isOpen = false;
    const { status, requests } = await ask(() => {
      setTimeout(() => (isOpen = true), 900);
      return isOpen ? loads('tides') : limited('1');
    });
    expect([status, requests.length]).toEqual(['passed', 2]);
  });

  test.each<Reply>([limited('3600'), { status: 401, body: `Wrong key ${KEY}, or sk-du****6789.` }])(
    'is asked no more after %j, and the key is not repeated',
    async (reply) => {
      const { status, reason, requests } = await ask(() => reply, { runs: 3 });
      expect([status, requests.length]).toEqual(['error', 1]);
      expect(reason).not.toMatch(/sk-du|6789/);
    },
  );

  test('gets no more requests at a time than is allowed', async () => {
    let [open, most] = [0, 0];
    const script = async () => {
      most = Math.max(most, ++open);
      await new Promise((resolve) => setTimeout(resolve, 20));
      open--;
      return loads('tides');
    };
    expect((await ask(script, { runs: 6, concurrency: 2 })).requests).toHaveLength(6);
    expect(most).toBeLessThanOrEqual(2);
  });
});
