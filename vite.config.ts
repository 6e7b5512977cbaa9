import { defineConfig } from 'vitest/config';

export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  assetsInclude: ['**/*.s3o', '**/*.tga'],
  publicDir: isSsrBuild ? false : 'public',
  worker: { format: 'es' },
  build: { outDir: isSsrBuild ? 'dist/cli' : 'dist/app', chunkSizeWarningLimit: 1000 },
  test: { include: ['tests/**/*.test.ts'], setupFiles: ['tests/support/seed.ts'], testTimeout: 60_000 },
}));
