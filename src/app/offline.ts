// Once the first frame is drawn, the rest of the app is fetched and kept: see public/service-worker.js.
export {};

// Browsers offer this only over HTTPS and on loopback, and may forbid it. The app then simply needs its host.
if (import.meta.env.PROD && 'serviceWorker' in navigator)
  window.sandtable.ready.then(() => navigator.serviceWorker.register('service-worker.js')).catch(() => undefined);
