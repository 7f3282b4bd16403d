// The replay's arrow keys, and an address that always names the move on show.
(() => {
  document.addEventListener("keydown", ({ key, target, altKey, metaKey }) => {
    const button = { ArrowLeft: "#step-back", ArrowRight: "#step-on" }[key];
    if (button && !altKey && !metaKey && !target.matches("input")) document.querySelector(button).click();
  });
  document.addEventListener("htmx:afterSwap", () => {
    const slider = document.querySelector("#slider");
    slider.value = slider.defaultValue;
    history.replaceState(null, "", `?move=${slider.value}`);
  });
})();
