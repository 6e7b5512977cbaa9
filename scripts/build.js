// Builds the app into dist/app and the command line into dist/cli.
import { chmodSync, copyFileSync, writeFileSync } from 'node:fs';
import { build } from 'vite';
import { collectModules, noticesFor } from './notices.js';
import { writeServiceWorker } from './write-service-worker.js';

const APP = 'dist/app';

const bundled = new Set();
const plugins = () => [collectModules(bundled)];
await build({ logLevel: 'warn', plugins: plugins(), worker: { plugins } });
await build({ logLevel: 'warn', plugins: plugins(), build: { ssr: 'src/cli/main.ts' } });
chmodSync('dist/cli/main.js', 0o755);
copyFileSync('LICENSE', `${APP}/license.txt`);
writeFileSync(`${APP}/third-party-notices.txt`, noticesFor(bundled));
writeServiceWorker(APP);
