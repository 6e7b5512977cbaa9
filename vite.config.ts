import { defineConfig } from 'vitest/config';

export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  assetsInclude: ['**/*.s3o', '**/*.tga'],
  publicDir: isSsrBuild ? false : 'public',
  worker: { format: 'es' },
  // With its libraries bundled, the package installs alone, at the versions that were tested.
  ssr: { noExternal: isSsrBuild ? true : ['mdx-m3-viewer'] },
  build: { outDir: isSsrBuild ? 'dist/cli' : 'dist/app', chunkSizeWarningLimit: 1600 },
  test: { include: ['tests/**/*.test.ts'], setupFiles: ['tests/support/seed.ts'], testTimeout: 60_000 },
}));
