// Keeps one whole build in a cache, so that the editor works offline and never mixes two versions.
// The build step fills in the hash and the list of files.
const PREFIX = `loopwright ${self.registration.scope} `;
const CACHE = `${PREFIX}__BUILD__`;
const FILES = ["./", ..."__FILES__".split(" ")];

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll(FILES.map((file) => new Request(file, { cache: "no-cache" })));
  // An open page has its code already. If a new worker does not fit that, the page does its jobs.
  await self.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter((name) => name.startsWith(PREFIX) && name !== CACHE);
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request) {
  return (await caches.match(request, { cacheName: CACHE, ignoreSearch: true })) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => event.respondWith(answer(event.request)));
