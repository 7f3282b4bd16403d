// Shows pushes, and a page when there is no connection. It keeps only that page and its files,
// which it fetches with no cookie.
const CACHE = "offline-{{ release }}";
const OFFLINE = "{% url 'offline' %}";
const FILES = ["{% static 'css/base.css' %}", "{% static 'css/components.css' %}", "{% static 'img/logo.svg' %}"];

async function install() {
  const cache = await caches.open(CACHE);
  await cache.addAll([OFFLINE, ...FILES].map((url) => new Request(url, { credentials: "omit", cache: "reload" })));
  await skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) if (name !== CACHE) await caches.delete(name);
  await clients.claim();
}

async function show({ title, body, tag, url }) {
  const looks = { icon: "{% static 'img/icon-192.png' %}", badge: "{% static 'img/badge.png' %}" };
  await registration.showNotification(title, { body, tag, renotify: true, data: { url }, ...looks });
}

async function open(url) {
  const { href } = new URL(url, location.origin);
  const tab = (await clients.matchAll({ type: "window" })).find((each) => each.url === href);
  if (!tab) return clients.openWindow(href);
  await tab.focus();
  return tab.navigate(href);
}

addEventListener("install", (event) => event.waitUntil(install()));
addEventListener("activate", (event) => event.waitUntil(activate()));
addEventListener("push", (event) => event.waitUntil(show(event.data.json())));

addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data.url));
});

addEventListener("fetch", (event) => {
  const { request } = event;
  const { pathname } = new URL(request.url);
  const spare = request.mode === "navigate" && request.method === "GET" ? OFFLINE : FILES.find((each) => each === pathname);
  if (spare) event.respondWith(fetch(request).catch(() => caches.match(spare, { ignoreVary: true })));
});
