// Plugins, marketplaces and folders of skills, judged as a harness's installer would lay them out.

/** A folder that is taken for installed. */
export interface Install {
  readonly folder: string;
  /** The project itself, `--install`, or a plugin that the user has installed. */
  readonly origin: 'project' | 'flag' | 'home';
  /** What an installer of single skills would take from it. */
  readonly skills?: readonly string[];
  /** For a plugin or a marketplace: the only folders in which a SKILL.md is a skill. */
  readonly skillFolders?: readonly string[];
}

/** How a file came to be where the harness finds it. */
export interface Mount {
  readonly origin: Install['origin'];
  /** Absent where each skill's folder is installed on its own. */
  readonly plugin?: {
    readonly name: string;
    readonly folder: string;
    /** Its manifest, else the marketplace that lists it. */
    readonly manifest?: string;
    /** Where the installer copies it to, for a harness that tells the model. */
    readonly copy?: string;
  };
}

/** Whether it is only assumed to be installed. */
export function isAsInstalled({ mount }: { readonly mount?: Mount }): boolean {
  return !!mount && mount.origin !== 'home';
}

/** A manifest lies in its plugin's folder, or in a hidden folder of that. */
export function pluginFolderOf(manifest: string): string {
  return manifest.replace(/(?:[\\/]\.[^\\/]+(?:[\\/]plugins?)?)?[\\/][^\\/]+$/, '');
}
