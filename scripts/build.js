// Builds the app into dist/app and the command line into dist/cli.
import { chmodSync } from 'node:fs';
import { build } from 'vite';

await build({ logLevel: 'warn' });
await build({ logLevel: 'warn', build: { ssr: 'src/cli/main.ts' } });
chmodSync('dist/cli/main.js', 0o755);
