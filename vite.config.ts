import { defineConfig } from 'vitest/config';

export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  assetsInclude: ['**/*.s3o', '**/*.tga'],
  publicDir: isSsrBuild ? false : 'public',
  worker: { format: 'es' },
  // Two small files of it are used, so they are bundled rather than installed with all the rest.
  ssr: { noExternal: ['mdx-m3-viewer'] },
  build: { outDir: isSsrBuild ? 'dist/cli' : 'dist/app', chunkSizeWarningLimit: 1200 },
  test: { include: ['tests/**/*.test.ts'], setupFiles: ['tests/support/seed.ts'], testTimeout: 60_000 },
}));
