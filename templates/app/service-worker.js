// Shows each push as a notification, and opens its page on a tap. It keeps no copy of any page.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** @typedef {{title: string, body?: string, path?: string, tag?: string, language?: string}} Message */

/**
 * A browser ends the subscription if a push shows nothing, so an unreadable one is shown too.
 * @param {PushMessageData | null} data
 * @returns {Message}
 */
function read(data) {
  const fallback = { title: worker.location.host };
  try {
    return { ...fallback, ...data?.json() };
  } catch {
    return fallback;
  }
}

/** @param {Message} message */
function show({ title, body, path, tag, language }) {
  // Without renotify, a game's next turn would replace its last one without a sound.
  const options = { body, tag, renotify: Boolean(tag), lang: language, data: path };
  return worker.registration.showNotification(title, { ...options, icon: "/static/icon-192.png" });
}

/**
 * A window on another page is left alone, since it may hold something that was typed.
 * @param {string} path
 */
async function open(path) {
  const windows = await worker.clients.matchAll({ type: "window", includeUncontrolled: true });
  const there = windows.find((client) => new URL(client.url).pathname === path);
  await (there ? there.focus() : worker.clients.openWindow(path));
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("push", (event) => event.waitUntil(show(read(event.data))));
worker.addEventListener("notificationclick", (event) => {
  event.notification.close();
  event.waitUntil(open(event.notification.data ?? "/"));
});
