// Installs the locked packages, unless exactly those are already there.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';

const root = new URL('..', import.meta.url);
const readJson = (path) => JSON.parse(readFileSync(new URL(path, root), 'utf8'));

/** A package may call itself 2024.04.13, which npm locks as 2024.4.13. */
const asLocked = (version) => version.replace(/\b0+(?=\d)/g, '');

function isInstalled([path, { version, optional }]) {
  if (path === '' || optional) return true;
  const manifest = `${path}/package.json`;
  return existsSync(new URL(manifest, root)) && asLocked(readJson(manifest).version) === version;
}

if (!Object.entries(readJson('package-lock.json').packages).every(isInstalled)) {
  console.error('Installing the packages in package-lock.json…');
  // Whoever called this builds next, so `prepare` need not.
  process.exitCode =
    spawnSync('npm ci --include=dev --ignore-scripts', { cwd: root, shell: true, stdio: 'inherit' }).status ?? 1;
}
