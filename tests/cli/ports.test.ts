import { once } from 'node:events';
import { createServer } from 'node:http';
import { expect, it, onTestFinished, vi } from 'vitest';
import { listenOnFirstFree } from '../../src/cli/ports';
import { startServer } from '../support/cli';

function serverOf(respond) {
  const server = createServer(respond);
  onTestFinished(() => server.close().closeAllConnections());
  return server;
}

/** What is said on the way from a port that is taken to any free one. */
async function warningsPast(port) {
  const printed = vi.spyOn(console, 'error').mockImplementation(() => undefined);
  onTestFinished(() => printed.mockRestore());
  const server = serverOf();
  await listenOnFirstFree(server, [port, 0]);
  expect(server.listening).toBe(true);
  return printed.mock.calls.join('\n');
}

it('says where the first Sandtable is, and takes another port', async () => {
  const { url, stop } = await startServer();
  onTestFinished(stop);
  expect(await warningsPast(Number(new URL(url).port))).toContain(`Sandtable is already running at ${url}`);
});

it.each([
  ['has another page', (response) => response.end('<title>Notes on Sandtable</title>')],
  ['redirects', (response) => response.writeHead(302, { Location: '/elsewhere' }).end()],
  ['never answers', () => undefined],
  ['never ends its answer', (response) => response.write('<html>')],
  ['hangs up', (response) => response.destroy()],
])('asks a program that %s once, and does not take it for Sandtable', async (_, answer) => {
  const asked = [];
  const other = serverOf(({ url }, response) => {
    asked.push(url);
    answer(response);
  });
  await once(other.listen(0, '127.0.0.1'), 'listening');
  const { port } = other.address();
  expect(await warningsPast(port)).toMatch(new RegExp(`^Port ${port} is in use`));
  expect(asked).toEqual(['/']);
});
