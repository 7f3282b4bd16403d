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
    toast.textContent = detail.text;
    clearTimeout(fading);
    fading = setTimeout(() => (toast.textContent = ""), 4500);
  });

  document.addEventListener("submit", (event) => {
    const question = event.target.dataset.confirm;
    if (question && !confirm(question)) event.preventDefault();
  });

  document.addEventListener("click", async ({ target }) => {
    if (target.closest("[data-print]")) print();
    const button = target.closest("[data-copy]");
    if (!button) return;
    const field = document.getElementById(button.dataset.copy);
    field.select();
    // The clipboard is offered to https pages only, and a club's Wi-Fi is plain http.
    if (navigator.clipboard) await navigator.clipboard.writeText(field.value);
    else document.execCommand("copy");
    htmx.trigger(button, "notice", { text: button.dataset.done });
  });
})();
