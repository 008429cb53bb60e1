import { FailedRun } from '../run';

/** Checks each item in turn, prints what differs and a count, and says whether all agreed. */
export async function tally<T>(
  title: string,
  items: [label: string, item: T][],
  check: (item: T, label: string) => Promise<string[]>,
): Promise<boolean> {
  let agreed = 0;
  for (const [label, item] of items) {
    const differences = await check(item, label).catch((error) => {
      if (error instanceof FailedRun) return [`not recorded: ${error.message}`];
      throw error;
    });
    if (differences.length === 0) agreed++;
    else console.log([label, ...differences].join('\n  '));
  }
  console.log(`${title}: ${agreed} of ${items.length} agree`);
  return items.length > 0 && agreed === items.length;
}
