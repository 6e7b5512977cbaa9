// Makes sure that the browser tests have a Chromium: the one already here, else Debian's, else Playwright's.
import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync } from 'node:fs';
import { findBrowser } from './find-browser.js';

const succeeds = (command, stdio = 'inherit') => spawnSync(command, { shell: true, stdio }).status === 0;

function installFromDebian() {
  if (!existsSync('/etc/os-release') || !/^ID=debian$/m.test(readFileSync('/etc/os-release', 'utf8'))) return;
  const isRoot = process.getuid?.() === 0;
  if (!isRoot && !succeeds('sudo -n true', 'ignore')) return;
  console.log("No Chromium or Chrome found. Installing Debian's chromium package…");
  const apt = `${isRoot ? '' : 'sudo -n '}env DEBIAN_FRONTEND=noninteractive apt-get -qq`;
  succeeds(`${apt} update`);
  succeeds(`${apt} install -y --no-install-recommends chromium fonts-liberation`, ['ignore', 'ignore', 'inherit']);
}

function installFromPlaywright() {
  console.log("No Chromium or Chrome found. Installing Playwright's Chromium…");
  succeeds('npx playwright install --no-shell chromium');
}

try {
  if (!findBrowser()) installFromDebian();
  if (!findBrowser()) installFromPlaywright();
  if (!findBrowser()) throw new Error('No browser could be installed. Set SANDTABLE_BROWSER to a Chromium or Chrome.');
  console.log(`Browser tests use ${findBrowser()}`);
} catch (error) {
  console.error(error.message);
  process.exitCode = 1;
}
