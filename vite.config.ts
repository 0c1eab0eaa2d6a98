import { chmod, rm } from 'node:fs/promises';
import { resolve } from 'node:path';
import react from '@vitejs/plugin-react';
import { type BuildEnvironmentOptions, defineConfig, type EnvironmentOptions, type Plugin } from 'vite';
import { NOTICES, PLUGIN_FOLDER, packPlugin } from './scripts/stream-deck/pack.ts';

const path = (name: string): string => resolve(import.meta.dirname, name);

/** The licences of the libraries in a bundle, which must travel with it. */
const license = { fileName: NOTICES };

/** Self-contained CommonJS, so that it starts quickly and runs on Node 18 and on any Electron from 25. */
function commonJs(
  input: Record<string, string>,
  build: BuildEnvironmentOptions = {},
  extension = 'cjs',
): EnvironmentOptions {
  return {
    consumer: 'server',
    resolve: { noExternal: true, external: ['electron'], mainFields: ['module', 'main'] },
    define: { 'process.env.WS_NO_BUFFER_UTIL': 'true', 'process.env.WS_NO_UTF_8_VALIDATE': 'true' },
    build: {
      outDir: path('dist'),
      emptyOutDir: false,
      copyPublicDir: false,
      target: 'node18',
      license,
      ...build,
      rolldownOptions: {
        input,
        external: ['electron', 'bufferutil', 'utf-8-validate'],
        output: {
          format: 'cjs',
          entryFileNames: `[name].${extension}`,
          chunkFileNames: 'chunks/[name]-[hash].cjs',
          dynamicImportInCjs: false,
        },
      },
    },
  };
}

/** Cay's sockets are local and uncompressed, and loading these for ws would be a tenth of a `cay` command's time. */
const wsWithoutTls: Plugin = {
  name: 'ws-without-tls',
  enforce: 'pre',
  applyToEnvironment: ({ name }) => name === 'node',
  transform: (code, id) =>
    /node_modules[\\/]ws[\\/]/.test(id) ? code.replace(/require\('(https|tls|zlib)'\)/g, '{}') : undefined,
};

export default defineConfig({
  root: path('src/renderer'),
  base: './',
  cacheDir: path('.cache/vite'),
  plugins: [react(), wsWithoutTls],
  environments: {
    client: {
      build: { outDir: path('dist/renderer'), emptyOutDir: true, target: 'chrome114', assetsInlineLimit: 0, license },
    },
    // A sandboxed preload cannot load other files, so it shares no chunks.
    preload: commonJs({ preload: path('src/preload/preload.ts') }, { license: false }),
    node: commonJs({
      cay: path('src/cli/cay.ts'),
      relay: path('src/cli/relay.ts'),
      gate: path('src/cli/run/gate.ts'),
      main: path('src/main/main.ts'),
    }),
    deck: commonJs(
      { plugin: path('src/streamdeck-plugin/plugin.ts') },
      { outDir: path(`dist/${PLUGIN_FOLDER}/bin`) },
      'js',
    ),
  },
  builder: {
    async buildApp(builder) {
      await rm(path('dist'), { recursive: true, force: true });
      for (const environment of Object.values(builder.environments)) await builder.build(environment);
      await chmod(path('dist/cay.cjs'), 0o755);
      await packPlugin(import.meta.dirname);
    },
  },
});
