// Keeps #live up to date. htmx's SSE extension swaps in the fragments that a stream brings, or
// fetches one when it says "changed". This decides when to listen, and what to do without a stream.
(() => {
  // A live update must not close a <details>, nor undo what someone has typed or dragged.
  Object.assign(Idiomorph.defaults.callbacks, {
    beforeAttributeUpdated: (name) => name !== "open",
    beforeNodeMorphed(old, fresh) {
      if (old.type === "range") old.defaultValue = fresh.defaultValue;
      return old.type !== "range" && !old.isEqualNode(fresh);
    },
  });

  const live = document.querySelector("#live[data-stream]");
  if (!live) return;

  const POLL_WITHOUT_STREAM = 3000;
  const POLL_WITH_STREAM = 120000; // for changes that no stream announced, such as a command's
  const STREAM_IS_LATE = 1000;
  const SILENCE = 40000; // the server sends a heartbeat within 30 seconds
  const offline = document.querySelector("#offline");
  const stream = document.querySelector("#stream");
  const listener = stream.querySelector("template").content.firstElementChild;
  let connected = false;
  let heardAt = 0;
  let askedAt = Date.now();
  let retryAt = 0;
  const overtaken = new Map(); // for each request under way, whether a fragment has come since

  const versionIn = (html) => html.match(/data-version="(\d+)"/)?.[1];
  const shownVersion = () => live.querySelector("[data-version]")?.dataset.version;
  const isOlder = (html) => Number(versionIn(html)) < Number(shownVersion());
  const isWaiting = () => live.querySelector("[data-waiting]");
  const isListening = () => stream.querySelector("[sse-connect]");

  function refresh() {
    askedAt = Date.now();
    htmx.trigger(live, "refresh");
  }

  function listen(on) {
    connected = false;
    heardAt = Date.now();
    listener.setAttribute("sse-connect", live.dataset.stream);
    htmx.swap(stream, on ? listener.outerHTML : "", { swapStyle: "innerHTML" });
  }

  function tick() {
    const now = Date.now();
    // A hidden tab has nothing to show, unless it awaits a turn.
    const isWanted = !document.hidden || live.querySelector("[data-seated]");
    const may = tabs.mayListen(isWanted);
    if (isListening() && (!may || now - heardAt > SILENCE)) listen(false);
    if (may && !isListening() && now >= retryAt) listen(true);
    const healthy = connected && offline.hidden;
    if (isWanted && now - askedAt > (healthy ? POLL_WITH_STREAM : POLL_WITHOUT_STREAM)) refresh();
  }

  for (const name of ["htmx:sseBeforeMessage", "htmx:sseMessage"]) {
    stream.addEventListener(name, () => {
      heardAt = Date.now();
      connected = true;
    });
  }
  stream.addEventListener("sse:changed", refresh);
  stream.addEventListener("htmx:sseError", () => {
    listen(false);
    retryAt = Date.now() + 1000 + Math.random() * 3000; // so that all do not come back at once
  });
  stream.addEventListener("htmx:sseBeforeMessage", (event) => {
    // In place of a fragment, a stream can say where someone who is waiting should now go.
    const [, address] = event.detail.data.match(/^<a data-go href="(.*?)"/) ?? [];
    if (address && isWaiting()) location.assign(address);
    else if (address || isWaiting()) refresh();
    if (address || isWaiting() || isOlder(event.detail.data)) return event.preventDefault();
    askedAt = Date.now();
    offline.hidden = true;
    for (const xhr of overtaken.keys()) overtaken.set(xhr, true);
    htmx.trigger(live, "live:updating");
  });

  live.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
    overtaken.set(xhr, false);
    xhr.addEventListener("loadend", () => overtaken.delete(xhr));
  });

  live.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
    offline.hidden = xhr.status > 0 && xhr.status < 500;
    if (xhr.getResponseHeader("HX-Trigger")) offline.hidden = true; // the server says what is wrong
    // A stream can die without a word, and whoever has just moved must not wait for it.
    const { version } = requestConfig.parameters;
    if (xhr.status === 204 && version) setTimeout(() => shownVersion() === version && refresh(), STREAM_IS_LATE);
    // Signed out, or the thing is gone: the whole page says which.
    if (xhr.status === 403 || xhr.status === 404) location.reload();
  });

  live.addEventListener("htmx:configRequest", ({ detail }) => {
    // Read afresh each time, since signing in from another tab changes it.
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
    if (detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token;
    if (connected) detail.headers["X-Listening"] = "true";
    // The quick way to move gives no page back, so it is only for those who are listening.
    const seat = document.querySelector("#seat");
    if (connected && seat && detail.verb === "post") detail.parameters.seat = seat.value;
    // Someone who is waiting for a match to start is taken to the table as soon as it does.
    if (isWaiting()) detail.headers["X-Waiting"] = "true";
    if (live.querySelector("[data-seated], [data-unseated]")) detail.headers["X-Seated"] = "true";
  });

  // Fragments can cross on their way. The older one must not win.
  live.addEventListener("htmx:beforeSwap", ({ detail }) => {
    if (isOlder(detail.serverResponse)) detail.shouldSwap = false;
    if (detail.shouldSwap) htmx.trigger(live, "live:updating");
    // A hint changes no version, so only asking again tells which of the two is the newer.
    if (versionIn(detail.serverResponse) === shownVersion() && overtaken.get(detail.xhr)) refresh();
  });

  addEventListener("offline", () => (offline.hidden = false));
  addEventListener("online", refresh);
  addEventListener("pagehide", () => listen(tabs.mayListen(false)));
  addEventListener("tabs:changed", tick);
  document.addEventListener("visibilitychange", tick);
  setInterval(tick, 500);
  tick();
})();
