// Small comforts that every page has.
(() => {
  // The server writes times in the browser's zone once it has been told which that is.
  const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;
  const told = () => document.cookie.split("; ").includes(`time_zone=${zone}`);
  if (zone && !told()) {
    document.cookie = `time_zone=${zone}; path=/; max-age=31536000; samesite=lax`;
    const showsOtherTimes = document.body.dataset.zone !== zone && document.querySelector("time");
    if (told() && showsOtherTimes) location.reload();
  }

  let fading;
  document.addEventListener("notice", ({ detail }) => {
    const toast = document.querySelector("#toast");
    const link = detail.link && Object.assign(document.createElement("a"), detail.link, { target: "_blank" });
    toast.replaceChildren(detail.text, ...(link ? [" ", link] : []));
    clearTimeout(fading);
    fading = setTimeout(() => (toast.textContent = ""), link ? 8000 : 4500);
  });

  // A second tap on a button whose form is on its way does nothing. The server checks too.
  const PATIENCE = 8000;
  const release = (button) => button.removeAttribute("aria-busy");
  document.addEventListener("submit", (event) => {
    const { target: form, submitter: button } = event;
    if (event.defaultPrevented || form.method !== "post") return;
    const question = form.dataset.confirm;
    if (button?.ariaBusy || (question && !confirm(question))) return event.preventDefault();
    if (!button) return;
    button.setAttribute("aria-busy", true);
    setTimeout(release, PATIENCE, button);
    if ("addsUp" in form.dataset || sending) sendInTurn(event);
  });
  addEventListener("pageshow", () => document.querySelectorAll("[aria-busy]").forEach(release));

  // Where each tap counts, as on a scoresheet: a browser would drop a form for the next one.
  let sending;
  function sendInTurn(event) {
    event.preventDefault();
    const form = event.target;
    const request = { method: "POST", body: new FormData(form, event.submitter), redirect: "manual", keepalive: true };
    const send = async () => {
      const answer = await fetch(form.action, request).catch(() => null);
      if (answer?.type === "opaqueredirect") return;
      // A refusal has a page that says why, and nothing may be sent after it.
      if (answer && answer.status < 429) return new Promise(() => form.submit());
      document.querySelector("#offline").hidden = false;
      await new Promise((resolve) => setTimeout(resolve, 2000));
      await send();
    };
    const turn = Promise.resolve(sending).then(send);
    const mine = (sending = turn.then(() => mine === sending && location.reload()));
  }

  document.addEventListener("click", async ({ target }) => {
    if (target.closest("[data-print]")) print();
    const button = target.closest("[data-copy], [data-share]");
    if (!button) return;
    const { copy: field, share: text, link, done } = button.dataset;
    const url = link && new URL(link, location).href;
    if (text && navigator.share) return navigator.share({ text, url }).catch(() => null); // called off
    await copy(field ? document.getElementById(field).value : `${text} ${url}`);
    htmx.trigger(button, "notice", { text: done });
  });

  // The clipboard is offered to https pages only, and a club's Wi-Fi is plain http.
  async function copy(value) {
    if (navigator.clipboard) return navigator.clipboard.writeText(value);
    const field = Object.assign(document.createElement("textarea"), { value, readOnly: true, className: "to-copy" });
    document.body.append(field);
    field.select();
    document.execCommand("copy");
    field.remove();
  }
})();
