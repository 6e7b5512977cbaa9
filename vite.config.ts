import type { Rolldown } from 'vite';
import { defineConfig } from 'vitest/config';
import { withoutGeotiffDecoders } from './scripts/geotiff-decoders.js';
import { viewerBundle } from './scripts/viewer-bundle.js';
import {
  bzip2WithoutBuffer,
  deflatedImports,
  importsAsConstants,
  sevenZipWithoutAddress,
  withoutEvaluatedGlobal,
} from './scripts/vite-plugins.js';

const rolldownOptions: Rolldown.InputOptions = {
  onwarn(warning, warn) {
    // glTF Transform's NodeIO imports node:fs and node:path. It is unused, and does not reach the build.
    // Draco's decoder and 7-Zip ask for Node's modules only in Node.
    if (!/externalized for browser compatibility.*(@gltf-transform|draco3dgltf|7z-wasm)/.test(warning.message))
      warn(warning);
  },
};

const plugins = () => [
  deflatedImports(),
  withoutGeotiffDecoders(),
  withoutEvaluatedGlobal(),
  bzip2WithoutBuffer(),
  sevenZipWithoutAddress(),
];

export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [...plugins(), viewerBundle(plugins), importsAsConstants()],
  publicDir: isSsrBuild ? false : 'public',
  worker: { format: 'es', plugins, rolldownOptions },
  // With its libraries bundled, the package installs alone, at the versions that were tested.
  ssr: { noExternal: isSsrBuild ? true : ['mdx-m3-viewer'] },
  build: {
    outDir: isSsrBuild ? 'dist/cli' : 'dist/app',
    // A browser test watches the size that matters, which is the first load's when it is gzipped.
    chunkSizeWarningLimit: 3000,
    // A style sheet that failed to load with a late part would not be fetched again when that part is retried.
    cssCodeSplit: false,
    modulePreload: { polyfill: false },
    rolldownOptions,
  },
  test: {
    include: ['tests/**/*.test.ts'],
    server: { deps: { inline: [/\?deflated$/] } },
    setupFiles: ['tests/support/set-up.ts'],
    testTimeout: 60_000,
    hookTimeout: 60_000,
    // Loading the store anew costs more than most files' tests. A test must put back any global that it changes.
    isolate: false,
    // By default one core is left free, which on two doubles the time.
    maxWorkers: '100%',
  },
}));
