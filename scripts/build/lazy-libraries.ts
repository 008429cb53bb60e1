import type { Plugin } from 'esbuild';

/** Most runs need few of these, and loading them all would double the time of a short one. */
const LIBRARIES =
  /^(?:yaml|markdown-it|gray-matter|smol-toml|jsonc-parser|picomatch|ignore|diff|fzstd|xxhash-wasm|gpt-tokenizer(?:\/.*)?)$/;
const BUILT_INS = /^(?:node:)?(?:child_process|crypto|readline|stream|zlib|tty|v8|vm)$/;

export function libraryFile(name: string): string {
  return `lib/${name.replaceAll('/', '-')}.js`;
}

/**
 * Turns each import of a heavy library into a stand-in that loads it on first use, so the source
 * keeps plain imports. `used` collects the libraries that need a bundle of their own.
 */
export function lazyLibraries(used: Set<string>): Plugin {
  return {
    name: 'lazy-libraries',
    setup(build): void {
      for (const filter of [LIBRARIES, BUILT_INS]) {
        build.onResolve({ filter }, ({ path, namespace }) =>
          namespace === 'lazy' ? { path, external: true } : { path, namespace: 'lazy' },
        );
      }
      build.onResolve({ filter: /^\.\/lib\//, namespace: 'lazy' }, ({ path }) => ({
        path,
        external: true,
      }));
      build.onLoad({ filter: /./, namespace: 'lazy' }, ({ path }) => {
        const isBuiltIn = BUILT_INS.test(path);
        if (!isBuiltIn) used.add(path);
        const load = isBuiltIn
          ? `{ ...require('${path}'), default: require('${path}') }`
          : `require('./${libraryFile(path)}').library`;
        // esbuild copies a module's own properties at once, but keeps its prototype as it is.
        const contents = `let library;
          const get = (_, name) => name === '__esModule' || (library ??= ${load})[name];
          module.exports = Object.create(new Proxy({}, { get }));`;
        return { contents };
      });
    },
  };
}
