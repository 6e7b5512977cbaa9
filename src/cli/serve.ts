import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, readdirSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server, type ServerResponse } from 'node:http';
import type { AddressInfo } from 'node:net';
import { basename, join, resolve, sep } from 'node:path';
import { fileURLToPath } from 'node:url';
import { extensionOf } from '../common/bytes';
import { InputError, messageOf } from '../common/errors';
import { GAME_EXTENSIONS, isUnitFile, readUserFile } from '../store';
import { readInput } from './io';
import { DEFAULT_PORT } from './options';

const HOST = '127.0.0.1';
const SPARE_PORTS = 20;

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  html: 'text/html; charset=utf-8',
  js: 'text/javascript; charset=utf-8',
  css: 'text/css; charset=utf-8',
  svg: 'image/svg+xml',
};

/** Paths on disk by address. Nothing outside this list is ever served. This file is built into dist/cli/assets. */
function listRoutes(files: readonly string[]): Map<string, string> {
  const folder = fileURLToPath(new URL('../../app', import.meta.url));
  if (!existsSync(folder)) throw new InputError(`${folder}: the app is not built. Run npm run build.`);
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => extensionOf(name));
  return new Map([
    ['/', join(folder, 'index.html')],
    ...names.map((name) => [`/${name.replaceAll(sep, '/')}`, join(folder, name)] as const),
    ...files.map((path, index) => [`/files/${index}`, resolve(path)] as const),
  ]);
}

async function respond(routes: Map<string, string>, request: IncomingMessage, response: ServerResponse): Promise<void> {
  const refuse = (status: number, reason: string): unknown =>
    response.writeHead(status, { 'Content-Type': 'text/plain' }).end(reason);
  const address = request.url?.split('?')[0] ?? '';
  const path = routes.get(address);
  // Another site can point its own name at 127.0.0.1, but cannot forge the Host header.
  if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(request.headers.host ?? '')) refuse(403, `Open Sandtable at ${HOST}.`);
  else if (request.method !== 'GET' && request.method !== 'HEAD') refuse(405, 'Only GET is served.');
  else {
    const body = path && (await readFile(path).catch(() => undefined));
    const type =
      (path && !address.startsWith('/files/') && CONTENT_TYPES[extensionOf(path)]) || 'application/octet-stream';
    if (!body) refuse(404, 'Not found.');
    else
      response
        .writeHead(200, { 'Content-Type': type, 'Cache-Control': 'no-cache', 'X-Content-Type-Options': 'nosniff' })
        .end(body);
  }
}

async function listen(server: Server, port: number, sparePorts: number): Promise<void> {
  try {
    await once(server.listen(port, HOST), 'listening');
  } catch (error) {
    const isTaken = (error as NodeJS.ErrnoException).code === 'EADDRINUSE';
    if (!isTaken || sparePorts === 0) {
      throw new InputError(
        `Cannot serve on port ${port}: ${isTaken ? 'it is in use' : messageOf(error)}. Choose another with --port.`,
      );
    }
    console.error(`Port ${port} is in use, so trying the next. Each port has its own autosave.`);
    await listen(server, port + 1, sparePorts - 1);
  }
}

function openBrowser(url: string): void {
  const opener = process.platform === 'darwin' ? 'open' : process.platform === 'win32' ? 'explorer' : 'xdg-open';
  const hasScreen = opener !== 'xdg-open' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);
  const apologise = (): void => console.error('Open that address in a browser.');
  if (hasScreen) spawn(opener, [url], { stdio: 'ignore', detached: true }).on('error', apologise).unref();
  else apologise();
}

export async function serve(files: readonly string[], options: { port?: number; open: boolean }): Promise<void> {
  for (const file of files.map(readInput))
    if (!isUnitFile(file.name, files) && !GAME_EXTENSIONS.includes(extensionOf(file.name))) await readUserFile(file);
  const routes = listRoutes(files);
  const server = createServer((request, response) => void respond(routes, request, response));
  await listen(server, options.port ?? DEFAULT_PORT, options.port === undefined ? SPARE_PORTS : 0);
  const query = new URLSearchParams(files.map((path) => ['open', basename(path)])).toString();
  const url = `http://${HOST}:${(server.address() as AddressInfo).port}/${query && `?${query}`}`;
  console.log(`Sandtable is at ${url}`);
  if (options.open) openBrowser(url);
}
