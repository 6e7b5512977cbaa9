// The few commands of W3C WebDriver that the main path needs. Playwright drives only its own builds of Firefox and WebKit.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout as sleep } from 'node:timers/promises';

const PATIENCE_MS = 180_000;

/** WebDriver's codes for keys that are not characters. */
export const KEYS = { control: '\uE009', escape: '\uE00C' };

/** Tries `check` until it gives something true, and returns that. */
export async function until(what, check) {
  const deadline = Date.now() + PATIENCE_MS;
  while (Date.now() < deadline) {
    const result = await check();
    if (result) return result;
    await sleep(200);
  }
  throw new Error(`Gave up waiting for ${what}.`);
}

async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

async function request(method, url, body) {
  const headers = { 'Content-Type': 'application/json' };
  const response = await fetch(url, { method, headers, body: body && JSON.stringify(body) });
  const { value } = await response.json();
  if (!response.ok) throw new Error(`${value.error}: ${value.message}`);
  return value;
}

function pageOf(session) {
  const post = (command, body = {}) => request('POST', `${session}/${command}`, body);
  const act = (source) => post('actions', { actions: [source] });
  const useKeys = (actions) => act({ type: 'key', id: 'keyboard', actions });
  const useMouse = (actions) => act({ type: 'pointer', id: 'mouse', actions });
  const moveTo = ([x, y]) => ({ type: 'pointerMove', x: Math.round(x), y: Math.round(y) });
  const down = (value) => ({ type: 'keyDown', value });
  const up = (value) => ({ type: 'keyUp', value });
  return {
    goTo: (url) => post('url', { url }),
    reload: () => post('refresh'),
    resize: (width, height) => post('window/rect', { width, height }),
    screenshot: async () => Buffer.from(await request('GET', `${session}/screenshot`), 'base64'),
    /** Runs a function in the page, and waits for what it promises. */
    evaluate: (action, ...args) => post('execute/sync', { script: `return (${action})(...arguments);`, args }),
    hold: (key) => useKeys([down(key)]),
    release: (key) => useKeys([up(key)]),
    press: (...keys) => useKeys([...keys.map(down), ...keys.toReversed().map(up)]),
    /** Presses at the first point, and lets go at the last. One point is a click. */
    drag: (first, ...rest) =>
      useMouse([
        moveTo(first),
        { type: 'pointerDown', button: 0 },
        ...rest.map(moveTo),
        { type: 'pointerUp', button: 0 },
      ]),
  };
}

/** Starts a driver and its browser, and gives `use` the page. */
export async function inBrowser({ driver, capabilities }, use) {
  const port = await freePort();
  // WebKit makes an invalid locale of an unset LANG, which Intl then refuses.
  const env = { ...process.env, LANG: 'en_US.UTF-8', LC_ALL: 'en_US.UTF-8' };
  const child = spawn(driver, ['--host=127.0.0.1', `--port=${port}`], { env, stdio: 'ignore' });
  await once(child, 'spawn');
  try {
    const root = `http://127.0.0.1:${port}`;
    await until(driver, () => request('GET', `${root}/status`).catch(() => false));
    const alwaysMatch = { ...capabilities, timeouts: { script: PATIENCE_MS } };
    const { sessionId } = await request('POST', `${root}/session`, { capabilities: { alwaysMatch } });
    const session = `${root}/session/${sessionId}`;
    try {
      await use(pageOf(session));
    } finally {
      await request('DELETE', session);
    }
  } finally {
    child.kill();
  }
}
