// Takes a port for the server. A browser keeps levels by address, so it matters which one, and who has the usual one.
import { once } from 'node:events';
import { get, type IncomingMessage, type Server } from 'node:http';
import { InputError, messageOf } from '../common/errors';
import { warn } from './io';

const HOST = '127.0.0.1';
const PROBE_MS = 2000;
/** Every release's page has this near its start. */
const PAGE_TITLE = '<title>Sandtable</title>';
const PAGE_START_CHARACTERS = 4096;

export const addressAt = (port: number): string => `http://${HOST}:${port}/`;

/** Asks once for the front page, and follows no redirect. */
async function isSandtableAt(port: number): Promise<boolean> {
  const request = get(addressAt(port), { agent: false, signal: AbortSignal.timeout(PROBE_MS) });
  let pageStart = '';
  try {
    const [response] = (await once(request, 'response')) as [IncomingMessage];
    // From here on, a failure also ends the response.
    request.on('error', () => undefined);
    for await (const chunk of response) {
      pageStart += String(chunk);
      if (pageStart.length >= PAGE_START_CHARACTERS) break;
    }
  } catch {
    // It is silent, or does not speak HTTP.
  }
  return pageStart.includes(PAGE_TITLE);
}

/** False if the port is in use. */
async function tryToListen(server: Server, port: number): Promise<boolean> {
  try {
    await once(server.listen(port, HOST), 'listening');
    return true;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EADDRINUSE') return false;
    throw new InputError(`Cannot serve on port ${port}: ${messageOf(error)}. Choose another with --port.`);
  }
}

/** Says who has each port that it passes over. */
export async function listenOnFirstFree(server: Server, ports: readonly number[]): Promise<void> {
  for (const port of ports) {
    if (await tryToListen(server, port)) return;
    const isSandtable = await isSandtableAt(port);
    if (port === ports.at(-1)) {
      const advice = isSandtable
        ? `Sandtable is already running at ${addressAt(port)}. Open that, or choose another port with --port.`
        : 'Choose another with --port.';
      throw new InputError(`Cannot serve on port ${port}: it is in use. ${advice}`);
    }
    warn([
      isSandtable
        ? `Sandtable is already running at ${addressAt(port)}, and the levels that you made there show only there.\n` +
          'This one takes another port, which has its own autosave. To have those levels here, end both and start again.'
        : `Port ${port} is in use, so trying the next. Each port has its own autosave.`,
    ]);
  }
}
