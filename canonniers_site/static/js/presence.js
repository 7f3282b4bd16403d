// Tells the site while this page is in view: it then sends no push about it, and makes no discards.
(() => {
  const { url } = document.currentScript.dataset;
  function tell(isLooking) {
    const csrfmiddlewaretoken = document.cookie.match(/(?:^|; )csrftoken=([^;]+)/)?.[1];
    const body = new URLSearchParams({ csrfmiddlewaretoken, path: location.pathname, is_looking: isLooking });
    // As from htmx, or the site would take a repeat for a form that was sent twice.
    fetch(url, { method: "POST", body, keepalive: true, headers: { "HX-Request": "true" } }).catch(() => null);
  }
  document.addEventListener("visibilitychange", () => tell(!document.hidden));
  setInterval(() => document.hidden || tell(true), 30000);
  if (!document.hidden) tell(true);
})();
