// Keeps one whole version of the site. offline.py puts VERSION and FILES, each with its hash, above.

const { scope } = self.registration;
// One cache per version, shared by all addresses that serve it. Each has an owner entry in it.
const CACHE_NAME = `reglab-site ${VERSION}`;
const OWNER_PREFIX = `${location.origin}/?reglab-owner=`;
// Moodle puts a revision number into the address, and raises it whenever the settings are saved.
const getResourceId = (url) => url.replace(/(\/mod_\w+\/content\/)\d+\//, "$1");
const OWNER_KEY = OWNER_PREFIX + encodeURIComponent(getResourceId(scope));
const AT_ONCE = 4;

const addressOf = (name) => scope + name.split("/").map(encodeURIComponent).join("/");
// By content, so that a new version fetches only what has changed.
const keyOf = (name) =>
  `${location.origin}/?${encodeURIComponent(`${FILES[name]} ${name.split("/").pop()}`)}`;

async function fetched(name) {
  // The hash rejects a half-finished upload, an outdated copy and a login page alike.
  const options = { integrity: FILES[name] };
  const response = await fetch(addressOf(name), { ...options, cache: "force-cache" }).catch(() =>
    fetch(addressOf(name), { ...options, cache: "reload" }),
  );
  // Afresh, since a page may not be answered with what came through a redirect.
  const headers = { "Content-Type": response.headers.get("Content-Type") };
  return new Response(await response.blob(), { headers });
}

async function install() {
  const cache = await caches.open(CACHE_NAME);
  await cache.put(OWNER_KEY, new Response());
  const names = Object.keys(FILES);
  const work = async () => {
    for (let name; (name = names.pop()); ) {
      await cache.put(keyOf(name), (await caches.match(keyOf(name))) ?? (await fetched(name)));
    }
  };
  await Promise.all(Array.from({ length: AT_ONCE }, work));
}

// Gives up this resource's share of the cache `name`, and returns whether that was the last one.
async function releaseCache(name) {
  const [prefix, legacyScope] = name.split(" ");
  // "reglab SCOPE VERSION" has a single owner.
  if (prefix === "reglab") return getResourceId(legacyScope ?? "") === getResourceId(scope);
  if (prefix !== "reglab-site") return false;
  const cache = await caches.open(name);
  if (!(await cache.delete(OWNER_KEY))) return false;
  return !(await cache.keys()).some(({ url }) => url.startsWith(OWNER_PREFIX));
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name !== CACHE_NAME && (await releaseCache(name))) await caches.delete(name);
  }
  await clients.claim();
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));

// Until a page asks for it, a new version waits, so that no open page gets files of two versions.
addEventListener("message", async ({ data }) => {
  const pages = await clients.matchAll({ includeUncontrolled: true });
  if (data === "now" || pages.filter(({ url }) => url.startsWith(scope)).length === 1) skipWaiting();
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const path = decodeURIComponent(request.url.split(/[?#]/)[0].slice(scope.length));
  const name = path || "index.html";
  if (request.method !== "GET" || !request.url.startsWith(scope) || !FILES[name]) return;
  event.respondWith(caches.match(keyOf(name)).then((kept) => kept ?? fetch(request)));
});
