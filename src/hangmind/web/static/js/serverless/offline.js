// The service worker: it keeps one whole build of the site, so that the game plays offline.
// worker.js adds to the same cache whatever Python fetches on demand.

const [build, keptAhead] = self.site;
const prefix = `hangmind ${self.registration.scope} `;
const ownCache = () => caches.open(prefix + build);

async function install() {
  const requests = keptAhead.map((address) => new Request(address, { cache: "no-cache" }));
  await (await ownCache()).addAll(requests);
  // Without its last slash, the site's address is beyond this worker's reach. Asking for it once
  // leaves the host's redirect in the browser's own cache, which works offline too.
  await fetch(self.registration.scope.slice(0, -1)).catch(() => {});
  await self.skipWaiting();
}

async function activate() {
  const older = (await caches.keys()).filter(
    (it) => it.startsWith(prefix) && it !== prefix + build,
  );
  await Promise.all(older.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request) {
  const address = request.url.split(/[?#]/)[0].replace(/\/$/, "/index.html");
  const kept = await (await ownCache()).match(address, { ignoreVary: true });
  // A host may send game.html on to game, and a browser refuses a page that says it was.
  if (kept) return kept.redirected ? new Response(kept.body, kept) : kept;
  return fetch(request, { cache: "no-cache" });
}

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  if (event.request.method === "GET") event.respondWith(answer(event.request));
});
