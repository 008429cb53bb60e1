// The README of the .vsix. An editor shows it away from the repository, where no relative link works.

/** Those that serve a file under `blob/HEAD` and `raw/HEAD`. */
const PUBLIC_HOSTS = ['github.com', 'gitlab.com', 'gitee.com'];
const RELATIVE = /(!?)\[([^\]]*)\]\((?![a-z]+:|#)([^)\s]+)\)(\n\n)?/g;

/** The web address of a git remote, without any user name or token. A local path has none. */
export function addressOf(remote: string): URL | undefined {
  const text = remote.trim().replace(/^[\w.-]+@([\w.-]+):(?!\/)/, 'ssh://$1/');
  if (!/^(?:git\+)?(?:https?|ssh|git):\/\//.test(text) || !URL.canParse(text)) return undefined;
  const { protocol, host, hostname, pathname } = new URL(text);
  const path = pathname.replace(/(?:\.git)?\/*$/, '');
  return new URL(`https://${protocol.endsWith('https:') ? host : hostname}${path}`);
}

/** The one that was given, else that of the first remote on a public host. */
export function repositoryOf(given: string | undefined, remotes: string[]): URL | undefined {
  if (given) return addressOf(given);
  return remotes.map(addressOf).find((url) => url && PUBLIC_HOSTS.includes(url.hostname));
}

/** Without an address, pictures are left out and links become their text. */
export function packagedReadme(text: string, repository: URL | undefined): string {
  return text.replace(RELATIVE, (_, image: string, label: string, path: string, gap = '') => {
    if (!repository) return image ? '' : label + gap;
    return `${image}[${label}](${repository.href}/${image ? 'raw' : 'blob'}/HEAD/${path})${gap}`;
  });
}
