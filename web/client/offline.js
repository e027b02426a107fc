// The service worker. It keeps one whole version of the site, and answers from that only when the
// network does not, so a site that has changed shows at once.

importScripts("files.js");

/** `files.js` adds `site`. */
const worker =
  /** @type {ServiceWorkerGlobalScope & { site: { version: string, paths: string[], playground: string[] } }} */ (
    /** @type {unknown} */ (self)
  );
const PREFIX = `fuda ${worker.registration.scope} `;
const CACHE = PREFIX + worker.site.version;
/** How long a poor connection may keep the player waiting. */
const PATIENCE_MS = 4000;

async function install() {
  const fresh = ["./", ...worker.site.paths].map((path) => new Request(path, { cache: "no-cache" }));
  await (await caches.open(CACHE)).addAll(fresh);
  await worker.skipWaiting();
}

/** A page asks for this when it opens the playground, which is large and which few visitors want. */
async function keepPlayground() {
  const cache = await caches.open(CACHE);
  if (await cache.match(worker.site.playground[0])) return;
  await cache.addAll(worker.site.playground.map((path) => new Request(path, { cache: "no-cache" })));
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/**
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function respond(request) {
  const kept = await caches.match(request, { cacheName: CACHE, ignoreSearch: true });
  if (!kept) return fetch(request);
  const late = new Promise((resolve) => setTimeout(resolve, PATIENCE_MS, kept));
  return Promise.race([fetch(request, { cache: "no-cache" }).catch(() => kept), late]);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("message", (event) => event.waitUntil(keepPlayground()));
worker.addEventListener("fetch", (event) => event.respondWith(respond(event.request)));
