// The notifications page: asks the browser for a subscription, and sends it with the form.

const form = /** @type {HTMLFormElement} */ (document.getElementById("subscribe"));

/**
 * Shows the parts of the page that belong to this state, and hides the others.
 * @param {"unable" | "off" | "on" | "blocked" | "failed"} state
 */
function show(state) {
  for (const part of document.querySelectorAll("[data-when]")) {
    part.toggleAttribute("hidden", !part.getAttribute("data-when")?.split(" ").includes(state));
  }
}

async function subscribe() {
  // An iPhone only asks if this is the first thing that a tap does.
  const permission = await Notification.requestPermission();
  if (permission !== "granted") return show(permission === "denied" ? "blocked" : "off");
  await navigator.serviceWorker.register("/service-worker.js");
  const { pushManager } = await navigator.serviceWorker.ready;
  // An earlier subscription may be another member's, or one that the push service has ended.
  await (await pushManager.getSubscription())?.unsubscribe();
  const base64 = (form.dataset.key ?? "").replaceAll("-", "+").replaceAll("_", "/");
  const applicationServerKey = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const subscription = await pushManager.subscribe({ userVisibleOnly: true, applicationServerKey });
  const { endpoint, keys } = subscription.toJSON();
  for (const [name, value] of Object.entries({ endpoint, ...keys })) {
    const field = form.elements.namedItem(name);
    if (field instanceof HTMLInputElement) field.value = value ?? "";
  }
  form.submit();
}

async function start() {
  if (!("serviceWorker" in navigator && "PushManager" in window && "Notification" in window))
    return;
  if (Notification.permission === "denied") return show("blocked");
  const registration = await navigator.serviceWorker.getRegistration();
  const subscription = await registration?.pushManager.getSubscription();
  show(subscription && document.querySelector("[data-this-device]") ? "on" : "off");
}

let busy = false;
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (busy) return;
  busy = true;
  subscribe()
    .catch(() => show("failed"))
    .finally(() => (busy = false));
});
start().catch(() => show("unable"));
