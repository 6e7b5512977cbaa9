// npm runs this before it packs, and in its own clone when it installs from a git URL.
import { spawnSync } from 'node:child_process';
import { existsSync } from 'node:fs';

// Under `npm install --global`, that clone has no tools: they were installed globally or not at all.
if (!existsSync('node_modules/vite')) {
  const env = { ...process.env, npm_config_global: 'false', npm_config_dry_run: 'false' };
  const { status } = spawnSync('npm ci --include=dev --ignore-scripts', { env, shell: true, stdio: ['ignore', 2, 2] });
  if (status !== 0) process.exit(status ?? 1);
}
await import('./build.js');
