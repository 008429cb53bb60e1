import { describe, expect, it } from 'vitest';
import { HARNESSES } from '../../server/src/harnesses';
import { release } from '../../server/src/harnesses/kit/facts';
import { isVerified, oldestFirst, type Sign } from '../../server/src/model/release';
import { memoryWorkspace } from '../support/workspace';

const recorded = (version: string) =>
  ({ version, evidence: { instructions: 'recorded' } }) as const;
const read = (version: string) => release(version, { source: ['instructions'] });

function chosen(releases, signs: Sign[], version?: string) {
  const harness = { id: 'x', title: 'X', releases, signs: () => signs, slots: [] } as never;
  return memoryWorkspace({}).project.session(harness, { options: { release: version } }).release;
}

describe('the release that signs lead to', () => {
  const releases = [recorded('4.0.0'), recorded('1.0.0'), ...['2.0.0', '3.0.0', '5.0.0'].map(read)];
  const old = (before: string) => ({ what: 'an old key', before });
  const recent = (from: string) => ({ what: 'a new key', from });

  it.each<[string, Sign[], string]>([
    ['none', [], '4.0.0'],
    ['a new sign that the usual one fits', [recent('2.0.0')], '4.0.0'],
    ['a sign that is too new for it', [recent('5.0.0')], '5.0.0'],
    ['only an old sign', [old('4.0.0')], '3.0.0'],
    ['two old signs', [old('4.0.0'), old('3.0.0')], '2.0.0'],
    ['an old sign that no release fits', [old('1.0.0')], '4.0.0'],
    ['an old sign and a later new one', [old('2.0.0'), recent('3.0.0')], '4.0.0'],
    ['a range with a recorded release in it', [recent('1.0.0'), old('4.0.0')], '1.0.0'],
    ['a range without one', [recent('2.0.0'), old('4.0.0')], '3.0.0'],
    ['an installed version', [{ what: 'a package', version: '2.5.0' }], '2.0.0'],
  ])('%s', (_, signs, version) => expect(chosen(releases, signs).version).toBe(version));

  it('is explained, unless it is the usual one', () => {
    expect(chosen(releases, [recent('2.0.0')]).note).toBeUndefined();
    expect(chosen(releases, [old('4.0.0')]).note).toContain(
      'X 3.0.0 is assumed, because of an old key.',
    );
  });
});

it('source that is tied to no version stands for all above the recorded one', () => {
  const releases = [{ ...read('2026-09'), above: '0.19.0' }, recorded('0.19.0')];
  const versions = [undefined, '0.18.0', '0.19.0', '0.19.1', '2026-09', '2027.1'];
  expect(versions.map((version) => chosen(releases, [], version).version)).toEqual([
    '2026-09',
    '0.19.0',
    '0.19.0',
    '2026-09',
    '2026-09',
    '2026-09',
  ]);
  expect(chosen(releases, [], '2026-09').note).toBeUndefined();
  expect(chosen(releases, [], '0.20.0').note).toContain('like every version above 0.19.0');
});

it.each(HARNESSES)(
  'with no sign, $id is its newest recorded release, or what stands for all above it',
  (harness) => {
    const all = oldestFirst(harness.releases);
    const newest = all.findLast((each) => isVerified(each)) ?? all.at(-1)!;
    const { version, above } = memoryWorkspace({}).project.session(harness).release;
    expect(above ?? version).toBe(newest.version);
  },
);
