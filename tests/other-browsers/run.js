// Takes the main path in Firefox and WebKit, or in those that are named. See docs/development.md.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { mainPath } from './main-path.js';
import { inBrowser } from './webdriver.js';

const BROWSERS = {
  firefox: { driver: 'geckodriver', capabilities: { browserName: 'firefox' } },
  webkit: { driver: 'WebKitWebDriver', capabilities: {} },
};
const PICTURES = 'test-results/other-browsers';

async function takeMainPath(name, page, url) {
  for (const [title, step] of Object.entries(mainPath(page, url))) {
    try {
      await step();
      assert.deepEqual(await page.evaluate(() => window.faults), [], 'The page reported errors.');
      console.log(`${name}: ${title}: passed`);
    } catch (error) {
      throw new Error(`${title}: ${error.message}`, { cause: error });
    } finally {
      writeFileSync(`${PICTURES}/${name} ${title}.png`, await page.screenshot());
    }
  }
}

const names = process.argv.length > 2 ? process.argv.slice(2) : Object.keys(BROWSERS);
const unknown = names.find((name) => !Object.hasOwn(BROWSERS, name));
if (unknown !== undefined) {
  console.error(`There is no browser "${unknown}". Name firefox, webkit, or neither for both.`);
  process.exit(2);
}

mkdirSync(PICTURES, { recursive: true });
const server = spawn(process.execPath, ['dist/cli/main.js', '--no-open', '--port', '0']);
const [url] = /http:\S+/.exec(await once(server.stdout, 'data'));
for (const name of names) {
  try {
    await inBrowser(BROWSERS[name], (page) => takeMainPath(name, page, url));
  } catch (error) {
    const cause = error.code === 'ENOENT' ? `${error.path} is not on PATH; see docs/development.md.` : error.message;
    console.error(`${name}: FAILED: ${cause}`);
    process.exitCode = 1;
  }
}
server.kill();
