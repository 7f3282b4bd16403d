// Stepping through a replay. The slider holds the move that is wanted, so that quick presses add
// up however slow the network is, and the address always names the move on show.
(() => {
  const slider = document.querySelector("#slider");

  function step(by) {
    slider.value = Number(slider.value) + by;
    htmx.trigger(slider, "change");
  }

  function leap(way) {
    const decisions = document.querySelector("[data-decisions]").dataset.decisions.split(" ");
    const ahead = [0, ...decisions, slider.max].map((move) => way * (move - slider.value));
    step(way * Math.min(...ahead.filter((distance) => distance > 0), slider.max));
  }

  document.addEventListener("click", ({ target }) => {
    if (target.dataset.leap) leap(Number(target.dataset.leap));
    if (target.dataset.step) step(Number(target.dataset.step));
  });
  document.addEventListener("keydown", ({ key, target, altKey, metaKey, shiftKey }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && !altKey && !metaKey && !target.matches("input")) (shiftKey ? leap : step)(by);
  });
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    document.querySelector("#offline").hidden = detail.successful;
  });
  setInterval(() => document.querySelector("#offline").hidden || step(0), 3000);
  document.addEventListener("htmx:afterSwap", () => {
    history.replaceState(null, "", `?move=${slider.defaultValue}`);
  });
})();
