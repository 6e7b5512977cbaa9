import { spawn } from 'node:child_process';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { extensionOf } from '../common/bytes';
import { GROUND_EXTENSIONS, knownExtensions, readGroundFile, type Registry } from '../store';
import { formatNamed } from '../terrain/core';
import { readInput } from './io';
import { listNamedFiles, type FileKnowledge, type NamedFile } from './named-files';
import { DEFAULT_PORT } from './options';
import { addressAt, listenOnFirstFree } from './ports';
import { eraseProgress, showProgress } from './progress';
import { createRoutes } from './routes';
import { sidecarsOnDisk } from './sidecars';

const SPARE_PORTS = 20;
const USUAL_PORTS = Array.from({ length: 1 + SPARE_PORTS }, (_, index) => DEFAULT_PORT + index);

function openBrowser(url: string): void {
  const opener = process.platform === 'darwin' ? 'open' : process.platform === 'win32' ? 'explorer' : 'xdg-open';
  const hasScreen = opener !== 'xdg-open' || Boolean(process.env.DISPLAY ?? process.env.WAYLAND_DISPLAY);
  const apologise = (): void => console.error('Open that address in a browser.');
  if (hasScreen) spawn(opener, [url], { stdio: 'ignore', detached: true }).on('error', apologise).unref();
  else apologise();
}

/** A map that cannot be read ends the command. A script or table does not, since it reloads once it is put right. */
async function checkReadable(registry: Registry, { diskPath, path }: NamedFile, isAlone: boolean): Promise<void> {
  const extension = extensionOf(path);
  // Among other files a picture may be a texture. A name that is not known may hide any terrain.
  const isGround = formatNamed(path)?.isPicture
    ? isAlone
    : GROUND_EXTENSIONS.includes(extension) || extension === 'txt';
  if (!isGround && knownExtensions(registry).includes(extension)) return;
  const sidecars = sidecarsOnDisk(diskPath).map(readInput);
  const onProgress = showProgress(`Reading ${diskPath}`);
  await readGroundFile(registry, readInput(diskPath), { sidecars, onProgress }).finally(eraseProgress);
}

export async function serve(
  knowledge: FileKnowledge,
  names: readonly string[],
  options: { port?: number; open: boolean },
): Promise<void> {
  const { registry } = knowledge;
  const files = listNamedFiles(knowledge, names);
  const mainFiles = files.filter(({ isSidecar }) => !isSidecar);
  for (const file of mainFiles) await checkReadable(registry, file, mainFiles.length === 1);
  const { respond, endStreams } = createRoutes(registry, files, () => listNamedFiles(knowledge, names));
  const server = createServer(respond);
  await listenOnFirstFree(server, options.port === undefined ? USUAL_PORTS : [options.port]);
  // To the page, a stream that is cut off is an error, and one that ends is a goodbye.
  for (const signal of ['SIGINT', 'SIGTERM'] as const)
    process.once(signal, () => {
      endStreams();
      setImmediate(() => process.exit());
    });
  const url = addressAt((server.address() as AddressInfo).port) + (files.length > 0 ? '?open' : '');
  console.log(`Sandtable is at ${url}`);
  if (options.open) openBrowser(url);
}
