// Keeps #live up to date. The stream brings the new fragment, or says that htmx should fetch it.
(() => {
  const live = document.querySelector("#live[data-stream]");
  if (!live) return;

  const POLL_WITHOUT_STREAM = 3000;
  const POLL_WITH_STREAM = 120000; // for changes that no stream announced, such as a command's
  const STREAM_IS_LATE = 1000;
  const SILENCE = 40000; // the server sends a heartbeat every 15 seconds
  const offline = document.querySelector("#offline");
  let stream = null;
  let connected = false;
  let heardAt = 0;
  let askedAt = Date.now();
  let retryAt = 0;
  const overtaken = new Map(); // for each request under way, whether a fragment has come since

  const versionIn = (root) => root.querySelector("[data-version]")?.dataset.version;
  const isWaiting = () => live.querySelector("[data-waiting]");
  // Browsers allow a site six connections, so a hidden tab gives its own up unless it awaits a turn.
  const wanted = () => !document.hidden || live.querySelector("[data-seated]");

  function refresh() {
    askedAt = Date.now();
    htmx.trigger(live, "refresh");
  }

  function show(fragment) {
    askedAt = Date.now();
    offline.hidden = true;
    for (const xhr of overtaken.keys()) overtaken.set(xhr, true);
    const detail = { serverResponse: fragment, shouldSwap: true };
    htmx.trigger(live, "htmx:beforeSwap", detail);
    if (detail.shouldSwap) htmx.swap(live, fragment, { swapStyle: "morph" }, { contextElement: live });
  }

  // A stream can die without a word, and whoever has just moved must not wait for it.
  function expectChangeFrom(version) {
    setTimeout(() => versionIn(live) === version && refresh(), STREAM_IS_LATE);
  }

  function connect() {
    heardAt = Date.now();
    stream = new EventSource(live.dataset.stream);
    stream.addEventListener("heartbeat", () => (heardAt = Date.now()));
    for (const name of ["changed", "fragment"]) {
      stream.addEventListener(name, ({ data }) => {
        heardAt = Date.now();
        connected = true;
        if (data && !isWaiting()) show(data);
        else refresh();
      });
    }
    stream.addEventListener("error", () => {
      disconnect();
      retryAt = Date.now() + 1000 + Math.random() * 3000; // so that all do not come back at once
    });
  }

  function disconnect() {
    stream?.close();
    stream = null;
    connected = false;
  }

  function tick() {
    const now = Date.now();
    if (!wanted()) return disconnect();
    if (stream && now - heardAt > SILENCE) disconnect();
    if (!stream && now >= retryAt) connect();
    const healthy = connected && offline.hidden;
    if (now - askedAt > (healthy ? POLL_WITH_STREAM : POLL_WITHOUT_STREAM)) refresh();
  }

  live.addEventListener("htmx:beforeSend", ({ detail: { xhr } }) => {
    overtaken.set(xhr, false);
    xhr.addEventListener("loadend", () => overtaken.delete(xhr));
  });

  live.addEventListener("htmx:afterRequest", ({ detail: { xhr, requestConfig } }) => {
    offline.hidden = xhr.status > 0 && xhr.status < 500;
    if (xhr.getResponseHeader("HX-Trigger")) offline.hidden = true; // the server says what is wrong
    if (xhr.status === 204 && versionIn(live)) expectChangeFrom(requestConfig.parameters.version);
    // Signed out, or the thing is gone: the whole page says which.
    if (xhr.status === 403 || xhr.status === 404) location.reload();
  });

  live.addEventListener("htmx:configRequest", ({ detail }) => {
    // Read afresh each time, since signing in from another tab changes it.
    const token = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
    if (detail.verb === "post") detail.parameters.csrfmiddlewaretoken = token;
    if (connected) detail.headers["X-Listening"] = "true";
    // Someone who is waiting for a match to start is taken to the table as soon as it does.
    if (isWaiting()) detail.headers["X-Waiting"] = "true";
    if (live.querySelector("[data-seated], [data-unseated]")) detail.headers["X-Seated"] = "true";
  });

  // Fragments can cross on their way. The older one must not win.
  live.addEventListener("htmx:beforeSwap", ({ detail }) => {
    const [, version] = detail.serverResponse.match(/data-version="(\d+)"/) ?? [];
    if (Number(version) < Number(versionIn(live))) detail.shouldSwap = false;
    // A hint changes no version, so only asking again tells which of the two is the newer.
    if (version === versionIn(live) && overtaken.get(detail.xhr)) refresh();
  });

  addEventListener("offline", () => (offline.hidden = false));
  addEventListener("online", refresh);
  addEventListener("pagehide", disconnect);
  document.addEventListener("visibilitychange", tick);
  setInterval(tick, 500);
  tick();
})();
