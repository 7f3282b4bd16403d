// Installs the service worker, and works the switch for push. Permission is asked only after a tap.
(async () => {
  const worker = navigator.serviceWorker?.register("/service-worker.js").then(() => navigator.serviceWorker.ready).catch(() => null);
  // What a notification says is on its page.
  worker?.then(async (registration) => {
    for (const shown of (await registration?.getNotifications?.()) ?? []) {
      if (shown.data?.url === location.pathname) shown.close();
    }
  });

  const form = document.querySelector("form#push");
  if (!form) return;
  const ASK_AGAIN_AFTER = 30 * 24 * 3600 * 1000;
  const isOffer = "offer" in form.dataset;
  const pushes = (await worker)?.pushManager;

  function show(state) {
    for (const part of form.querySelectorAll("[data-when]")) part.hidden = !part.dataset.when.split(" ").includes(state);
    form.hidden = false;
  }

  async function stateNow() {
    // Only Safari on iPhones and iPads has `standalone`, and it has push only when that is true.
    if (!pushes || !window.Notification) return navigator.standalone === false ? "iphone" : "unsupported";
    if (Notification.permission === "denied") return "denied";
    return "isOn" in form.dataset && (await pushes.getSubscription()) ? "on" : "off";
  }

  async function tell(fields) {
    const body = new URLSearchParams({ ...Object.fromEntries(new FormData(form)), ...fields });
    const answer = await fetch(form.action, { method: "POST", body });
    if (answer.status !== 204) throw new Error("refused");
  }

  const actions = {
    async on() {
      if ((await Notification.requestPermission()) !== "granted") return stateNow();
      await (await pushes.getSubscription())?.unsubscribe(); // it may be someone else's
      const subscription = await pushes.subscribe({ userVisibleOnly: true, applicationServerKey: form.dataset.key });
      const { endpoint, keys } = subscription.toJSON();
      await tell({ endpoint, ...keys });
      return "on";
    },
    async off() {
      await tell({ off: true });
      await (await pushes.getSubscription())?.unsubscribe();
      return "off";
    },
  };

  form.addEventListener("click", ({ target }) => {
    const wish = target.dataset.push;
    if (wish === "later") {
      localStorage.pushPutOffAt = Date.now();
      form.hidden = true;
    } else if (wish) actions[wish]().catch(() => "failed").then(show);
  });

  const state = await stateNow();
  const isPutOff = Date.now() - localStorage.pushPutOffAt < ASK_AGAIN_AFTER;
  if (!isOffer || (["off", "iphone"].includes(state) && !isPutOff)) show(state);
})();
