// Keeps the whole app for use offline. The build puts BUILD, its id and its list of files, before this text.
/* global BUILD */
const { scope } = self.registration;
const PREFIX = `sandtable ${scope} `;
// Many hosts redirect index.html to its folder, and a page may not be answered with a redirected response.
const ADDRESSES = new Set(BUILD.files.map((name) => new URL(name === 'index.html' ? '' : name, scope).href));
const PATIENCE_MS = 3000;
const hasHashedName = (address) => address.startsWith(`${scope}assets/`);

async function keepBuild() {
  const requests = [...ADDRESSES].map((url) => new Request(url, { cache: hasHashedName(url) ? 'default' : 'reload' }));
  await (await caches.open(PREFIX + BUILD.id)).addAll(requests);
  await self.skipWaiting();
}

/** The build before this one stays, since a tab that is still open on it must be able to load its exporters. */
async function dropOldBuilds() {
  const others = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== PREFIX + BUILD.id);
  await Promise.all(others.slice(0, -1).map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function keptOrFetched(request) {
  return (await caches.match(request, { ignoreVary: true })) ?? fetch(request);
}

/** A host that asks for a login is working, and its page must show. */
const isFailure = ({ status }) => status >= 400 && ![401, 403, 407].includes(status);

/** A visit gets the newest build, unless the host is away, answers with an error or keeps the user waiting. */
async function fetchedOrKept(request, address) {
  const options = { cache: 'no-cache', redirect: request.redirect };
  const kept = await caches.match(address, { cacheName: PREFIX + BUILD.id, ignoreVary: true });
  if (!kept) return fetch(request.url, options);
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), PATIENCE_MS);
  try {
    const response = await fetch(request.url, { ...options, signal: patience.signal });
    if (isFailure(response)) return kept;
    // A host may also hang halfway through the body.
    await response.clone().arrayBuffer();
    return response;
  } catch {
    return kept;
  } finally {
    clearTimeout(timer);
  }
}

self.addEventListener('install', (event) => event.waitUntil(keepBuild()));
self.addEventListener('activate', (event) => event.waitUntil(dropOldBuilds()));
// Anything else, such as the files that the command line serves, goes straight to the network.
self.addEventListener('fetch', (event) => {
  const address = event.request.url.replace(/(index\.html)?([?#].*)?$/, '');
  if (hasHashedName(address)) event.respondWith(keptOrFetched(event.request));
  else if (ADDRESSES.has(address)) event.respondWith(fetchedOrKept(event.request, address));
});
