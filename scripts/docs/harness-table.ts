import { HARNESSES } from '../../server/src/harnesses';
import { groupBy } from '../../server/src/lists';
import { evidenceOf, oldestFirst } from '../../server/src/model/release';

const TABLE = /(?<=<!-- harnesses -->\n)[^]*?(?=<!-- \/harnesses -->)/;

/** The README with its table of harnesses: a row for the releases that rest on the same evidence. */
export function withHarnessTable(readme: string): string {
  const rows = HARNESSES.flatMap(({ id, title, releases }) =>
    groupBy(oldestFirst(releases), evidenceOf).map((same, index) => {
      const name = index === 0 ? `[${title}](docs/harnesses/${id}.md)` : '';
      const versions = same.map((each) =>
        each === releases[0] ? `**${each.version}**` : each.version,
      );
      return `| ${name} | ${versions.join(', ')} | ${same.slice(0, 1).map(evidenceOf).join('')} |`;
    }),
  );
  const head = ['| Harness | Releases | Evidence |', '| --- | --- | --- |'];
  return readme.replace(TABLE, () => `\n${[...head, ...rows].join('\n')}\n\n`);
}
