import { expect, test } from 'vitest';
import { parseManifest } from '../../server/src/syntax/manifest';

test.each(['\n', '\r\n'])('a URL or a path in requirements.txt is no package, with %j', (eol) => {
  const lines = [
    'flask[async]>=3.1',
    'git+https://example.com/a/tides.git@v2',
    'https://example.com/moon-1.0.tar.gz',
    'libs/harbour',
    'charts @ git+https://example.com/a/charts.git',
    '-e git+https://example.com/a/b.git#egg=buoys',
    '# git+https://example.com/a/c.git#egg=old',
  ];
  expect(parseManifest('requirements.txt', lines.join(eol)).dependencies).toEqual([
    { name: 'flask', major: 3 },
    { name: 'charts' },
    { name: 'buoys' },
  ]);
});
