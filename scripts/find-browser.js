import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { chromium } from '@playwright/test';

const SETTINGS = ['SANDTABLE_BROWSER', 'CHROME_PATH', 'CHROME_BIN'];
const COMMANDS = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'chrome', 'chrome.exe'];
const USUAL_PLACES = [
  '/Applications/Google Chrome.app/Contents/MacOS/Google Chrome',
  'C:\\Program Files\\Google\\Chrome\\Application\\chrome.exe',
];

const onPath = (command) => (process.env.PATH ?? '').split(delimiter).map((folder) => join(folder, command));

/** The path of a Chromium or Chrome to test with, or undefined. */
export function findBrowser() {
  const setting = SETTINGS.find((name) => process.env[name]);
  if (!setting) return [...COMMANDS.flatMap(onPath), ...USUAL_PLACES, chromium.executablePath()].find(existsSync);
  const chosen = [process.env[setting], ...onPath(process.env[setting])].find(existsSync);
  if (!chosen) throw new Error(`${setting} is "${process.env[setting]}", but there is no such program.`);
  return chosen;
}

const UNWANTED_FEATURES = [
  // Pages of the browser's own, which cost over a second of processor time with each new window.
  ...['WebUIOmniboxPopup', 'WebUIOmniboxAimPopup', 'WebUIOmniboxFullPopup', 'PreloadTopChromeWebUI'],
  // This list replaces Playwright's, so these are from that.
  ...['AvoidUnnecessaryBeforeUnloadCheckSync', 'DestroyProfileOnBrowserClose', 'PaintHolding', 'HttpsUpgrades'],
  ...[
    'AimEnabled',
    'LensOverlay',
    'MediaRouter',
    'NetworkTimeServiceQuerying',
    'OptimizationHints',
    'PreconnectToSearch',
  ],
];

/** The same WebGL on every machine, and no traffic of the browser's own. */
export const SOFTWARE_WEBGL_FLAGS = [
  '--use-angle=swiftshader',
  '--enable-unsafe-swiftshader',
  '--no-first-run',
  '--disable-quic',
  '--disable-background-networking',
  '--disable-component-update',
  '--disable-sync',
  `--disable-features=${UNWANTED_FEATURES.join()}`,
];
