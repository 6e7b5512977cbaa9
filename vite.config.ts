import type { Rolldown } from 'vite';
import { defineConfig } from 'vitest/config';
import { withoutGeotiffDecoders } from './scripts/geotiff-decoders.js';
import { deflatedImports, slimThree } from './scripts/vite-plugins.js';

const rolldownOptions: Rolldown.InputOptions = {
  onwarn(warning, warn) {
    // glTF Transform's NodeIO imports node:fs and node:path. It is unused, and does not reach the build.
    if (!/externalized for browser compatibility.*@gltf-transform/.test(warning.message)) warn(warning);
  },
};

export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [slimThree(), deflatedImports(), withoutGeotiffDecoders()],
  publicDir: isSsrBuild ? false : 'public',
  worker: { format: 'es', plugins: () => [deflatedImports(), withoutGeotiffDecoders()], rolldownOptions },
  // With its libraries bundled, the package installs alone, at the versions that were tested.
  ssr: { noExternal: isSsrBuild ? true : ['mdx-m3-viewer'] },
  build: {
    outDir: isSsrBuild ? 'dist/cli' : 'dist/app',
    chunkSizeWarningLimit: 1200,
    modulePreload: { polyfill: false },
    rolldownOptions,
  },
  test: {
    include: ['tests/**/*.test.ts'],
    setupFiles: ['tests/support/seed.ts'],
    testTimeout: 60_000,
    // Loading the store anew costs more than most files' tests. A test must put back any global that it changes.
    isolate: false,
  },
}));
