// What a click in a picker leaves behind. The server lays it over each file's own set-up.
import type { Picked, Picks, Setup } from '../../../server/src/protocol';

/** A prompt file keeps its own choices. A harness's belong to the project. */
export function ownerOf({ options, root = '' }: Setup): string {
  return options.file ?? root;
}

export function withPick(picks: Picks, setup: Setup, change: Partial<Setup>): Picks {
  const { harness, cwd, step, asInstalled } = change;
  const { file, ...options } = change.options ?? {};
  const owner = ownerOf(setup);
  if (step !== undefined) return amend(picks, setup.path, { step });
  if (asInstalled !== undefined) return amend(picks, setup.path, { asInstalled });
  if (cwd) return amend(picks, owner, { cwd });
  if (!harness) {
    const old = picks[owner]?.options;
    const own = { ...old?.[setup.harness], ...options };
    return amend(picks, owner, { options: { ...old, [setup.harness]: own } });
  }
  if (file) return amend(picks, file, { isPrompt: true });
  const left = setup.options.file ? amend(picks, owner, { isPrompt: false }) : picks;
  return amend(left, setup.root ?? '', { harness });
}

/** Without the picks that gave way to this set-up. */
export function agreeingWith(picks: Picks, setup: Setup): Picks {
  const owner = ownerOf(setup);
  const { harness, cwd, options } = picks[owner] ?? {};
  const kept = Object.entries(options?.[setup.harness] ?? {}).filter(
    ([name, value]) => setup.options[name] === value,
  );
  const agreeing = amend(picks, owner, {
    harness: harness === setup.harness ? harness : undefined,
    cwd: cwd === setup.cwd ? cwd : undefined,
    options: { ...options, [setup.harness]: Object.fromEntries(kept) },
  });
  return amend(agreeing, setup.options.file ?? setup.path, {
    isPrompt: !!setup.options.file,
    step: undefined,
    asInstalled: undefined,
  });
}

/** Forgets a picked step that the file's own has replaced. */
export function withoutOtherStep(picks: Picks, { path, step = '', options }: Setup): Picks {
  const isKept = options.file || (picks[path]?.step ?? step) === step;
  return isKept ? picks : amend(picks, path, { step: undefined });
}

function amend(picks: Picks, owner: string, picked: Picked): Picks {
  return { ...picks, [owner]: { ...picks[owner], ...picked } };
}
