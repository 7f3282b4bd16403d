// Stepping through a replay. The slider holds the move that is wanted, so that quick presses add
// up however slow the network is, and the address always names the move on show.
(() => {
  const slider = document.querySelector("#slider");

  function step(by) {
    slider.value = Number(slider.value) + by;
    htmx.trigger(slider, "change");
  }

  document.addEventListener("click", ({ target }) => {
    if (target.dataset.step) step(Number(target.dataset.step));
  });
  document.addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
    const by = { ArrowLeft: -1, ArrowRight: 1 }[key];
    if (by && !altKey && !metaKey && !target.matches("input")) step(by);
  });
  document.addEventListener("htmx:afterRequest", ({ detail }) => {
    document.querySelector("#offline").hidden = detail.successful;
  });
  setInterval(() => document.querySelector("#offline").hidden || step(0), 3000);
  document.addEventListener("htmx:afterSwap", () => {
    history.replaceState(null, "", `?move=${slider.defaultValue}`);
  });
})();
