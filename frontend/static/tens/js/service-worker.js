// Keeps one whole release for offline play: its files, and its pages as a logged-out visitor sees them.

/** @typedef {{version: string, look: string, language: string, pages: string[], files: string[], fallback: string, pass: string}} Release */

const worker = /** @type {ServiceWorkerGlobalScope & {RELEASE: Release}} */ (
  /** @type {unknown} */ (self)
);
const { version, look, language, pages, files, fallback, pass } = worker.RELEASE;
const CACHE = `tens-${version}-${look}-${language}`;
const SLOW_NETWORK_MS = 3000;

async function install() {
  const cache = await caches.open(CACHE);
  const keepPage = async (/** @type {string} */ page) => {
    // Without cookies, so that nothing personal is ever stored.
    const headers = { "X-Offline-Copy": pass, "Accept-Language": language };
    const response = await fetch(page, {
      credentials: "omit",
      cache: "no-store",
      redirect: "error",
      headers,
    });
    const sameRelease = response.ok && (await response.clone().text()).includes(version);
    if (!sameRelease) throw new Error(`${page} is not of release ${version}`);
    await cache.put(page, response);
  };
  await Promise.all([cache.addAll(files), ...pages.map(keepPage)]);
  await worker.skipWaiting();
}

async function activate() {
  const old = (await caches.keys()).filter((name) => name.startsWith("tens-") && name !== CACHE);
  await Promise.all(old.map((name) => caches.delete(name)));
  await worker.clients.claim();
}

/** @param {string} path */
const cached = (path) => caches.match(path, { cacheName: CACHE, ignoreVary: true });

/**
 * The network comes first. A page names its files by their hashes, so either way they match it.
 * @param {Request} request @param {string} path
 * @returns {Promise<Response>}
 */
async function page(request, path) {
  const fresh = fetch(request).catch(() => undefined);
  const copy = await cached(path);
  if (!copy) return (await fresh) ?? (await cached(fallback)) ?? Response.error();
  /** @type {Promise<undefined>} */
  const tooSlow = new Promise((resolve) => setTimeout(resolve, SLOW_NETWORK_MS));
  const response = await Promise.race([fresh, tooSlow]);
  return response && response.status < 500 ? response : copy;
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { request } = event;
  const { origin, pathname, search } = new URL(request.url);
  if (request.method !== "GET" || origin !== location.origin || pathname.startsWith("/api/"))
    return;
  if (request.mode === "navigate") event.respondWith(page(request, pathname));
  else if (files.includes(pathname + search)) {
    event.respondWith(cached(pathname + search).then((copy) => copy ?? fetch(request)));
  }
});

worker.addEventListener("push", (event) => {
  const { title, body, tag, path } = event.data?.json() ?? {};
  const icon = files.find((file) => /\/icon[.-]/.test(file));
  event.waitUntil(worker.registration.showNotification(title, { body, tag, icon, data: path }));
});
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(worker.clients.openWindow(event.notification.data));
});

/**
 * The push service has ended this browser's address, so the player's wishes need a new one.
 * @param {PushSubscription | null} old
 */
async function renewReminders(old) {
  const route = "/api/v1/me/reminders/";
  const reply = await fetch(route);
  const { asked_here, endpoints, public_key, hour, about_challenges } = await reply.json();
  if (!asked_here && !endpoints?.includes(old?.endpoint)) return;
  const wish = { userVisibleOnly: true, applicationServerKey: public_key };
  const { endpoint, keys } = (await worker.registration.pushManager.subscribe(wish)).toJSON();
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  await fetch(route, {
    method: "POST",
    headers: {
      "Content-Type": "application/json",
      "X-CSRFToken": reply.headers.get("X-CSRFToken") ?? "",
    },
    body: JSON.stringify({ hour, zone, about_challenges, endpoint, keys }),
  });
}

worker.addEventListener("pushsubscriptionchange", (event) =>
  event.waitUntil(renewReminders(event.oldSubscription)),
);
