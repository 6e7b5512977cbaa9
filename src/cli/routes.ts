// What the server answers. An address is only ever looked up in a list, and never turned into a path.
import { existsSync, readdirSync, statSync } from 'node:fs';
import { open } from 'node:fs/promises';
import type { RequestListener, ServerResponse } from 'node:http';
import { join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { fileURLToPath } from 'node:url';
import { extensionOf } from '../common/bytes';
import { InputError } from '../common/errors';
import { CHANGES_ADDRESS, FILES_ADDRESS, type ServedFile } from '../common/served';
import { reloadsOnChange, type Registry } from '../store';
import { createFileWatch } from './file-watch';
import type { NamedFile } from './named-files';

const BYTES = 'application/octet-stream';
const CONTENT_TYPES: Readonly<Record<string, string>> = {
  html: 'text/html; charset=utf-8',
  js: 'text/javascript; charset=utf-8',
  css: 'text/css; charset=utf-8',
  txt: 'text/plain; charset=utf-8',
  svg: 'image/svg+xml',
};

function begin(response: ServerResponse, status: number, type: string): ServerResponse {
  return response.writeHead(status, {
    'Content-Type': type,
    'Cache-Control': 'no-cache',
    'X-Content-Type-Options': 'nosniff',
    'Cross-Origin-Resource-Policy': 'same-origin',
  });
}

function refuse(response: ServerResponse, status: number, reason: string): void {
  begin(response, status, 'text/plain').end(reason);
}

async function sendFile(response: ServerResponse, path: string, type: string): Promise<void> {
  const file = await open(path).catch(() => undefined);
  // The page may go away meanwhile, which is no fault.
  if (file) await pipeline(file.createReadStream(), begin(response, 200, type)).catch(() => undefined);
  else refuse(response, 404, 'Not found.');
}

/** Paths on disk by address. This file is built into dist/cli/assets. */
function appFiles(): Map<string, string> {
  const folder = fileURLToPath(new URL('../../app', import.meta.url));
  if (!existsSync(folder)) throw new InputError(`${folder}: the app is not built. Run npm run build.`);
  const names = readdirSync(folder, { recursive: true, encoding: 'utf8' }).filter((name) => extensionOf(name));
  return new Map([
    ['/', join(folder, 'index.html')],
    ...names.map((name) => [`/${name.replaceAll(sep, '/')}`, join(folder, name)] as const),
  ]);
}

/** `listAgain` is called when the page asks for the list, since an edited script may have a new include. */
export function createRoutes(
  registry: Registry,
  firstList: readonly NamedFile[],
  listAgain: () => readonly NamedFile[],
): { respond: RequestListener; endStreams: () => void } {
  const app = appFiles();
  const watch = createFileWatch();
  const streams = new Set<ServerResponse>();
  const ids = new Map<string, number>();
  const idOf = (diskPath: string): number => ids.get(diskPath) ?? ids.set(diskPath, ids.size).size - 1;
  const byAddress = (files: readonly NamedFile[]): Map<string, NamedFile> =>
    new Map(files.map((file) => [`/${FILES_ADDRESS}/${idOf(file.diskPath)}`, file]));
  let named = byAddress(firstList);

  function sendList(response: ServerResponse): void {
    try {
      named = byAddress(listAgain());
    } catch {
      // One of them is away or half written. The page says so if it needs that one.
    }
    const list = [...named.values()].map(({ diskPath, path }): ServedFile => {
      const size = existsSync(diskPath) ? statSync(diskPath).size : 0;
      return { id: idOf(diskPath), path, size };
    });
    begin(response, 200, 'application/json').end(JSON.stringify(list));
  }

  function sendChanges(response: ServerResponse): void {
    begin(response, 200, 'text/event-stream').flushHeaders();
    const stop = watch.listen((paths) => response.write(`data: ${JSON.stringify(paths.map(idOf))}\n\n`));
    streams.add(response);
    response.on('close', () => {
      stop();
      streams.delete(response);
    });
  }

  const respond: RequestListener = ({ url = '', method, headers }, response) => {
    const address = url.split('?')[0]!;
    const appPath = app.get(address);
    const file = named.get(address);
    // Another site can point its own name at 127.0.0.1, but cannot forge the Host header.
    if (!/^(127\.0\.0\.1|localhost)(:\d+)?$/i.test(headers.host ?? ''))
      refuse(response, 403, 'Open Sandtable at 127.0.0.1.');
    else if (method !== 'GET' && method !== 'HEAD') refuse(response, 405, 'Only GET is served.');
    else if (appPath) void sendFile(response, appPath, CONTENT_TYPES[extensionOf(appPath)] ?? BYTES);
    else if (address === `/${FILES_ADDRESS}`) sendList(response);
    else if (address === `/${CHANGES_ADDRESS}`) sendChanges(response);
    else if (!file) refuse(response, 404, 'Not found.');
    else {
      // Of a game's thousands of scripts, only those that the page has read are watched.
      if (reloadsOnChange(registry, file.path)) watch.add(file.diskPath);
      void sendFile(response, file.diskPath, BYTES);
    }
  };
  return { respond, endStreams: () => streams.forEach((stream) => stream.end()) };
}
