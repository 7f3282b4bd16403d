// The hall's screen turns its own pages, and counts the round down.
(() => {
  const SECONDS_A_PAGE = 8;
  const live = document.querySelector("#live");
  const openedAt = Date.now();
  let drawnAt = openedAt;

  function turnPages() {
    const pages = live.querySelectorAll(".screen-page");
    const shown = Math.floor((Date.now() - openedAt) / 1000 / SECONDS_A_PAGE) % pages.length;
    pages.forEach((page, index) => page.classList.toggle("is-shown", index === shown));
    live.querySelector("#page-number").textContent = pages.length > 1 ? `${shown + 1} / ${pages.length}` : "";
  }

  // From the server's count of seconds, since a hall's computer may have the wrong time.
  function showClock() {
    const clock = live.querySelector(".screen__clock");
    if (!clock) return;
    const passed = Math.floor((Date.now() - drawnAt) / 1000);
    const left = Math.max(0, Math.min(clock.dataset.seconds - passed, 60 * clock.dataset.minutes));
    clock.textContent = `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`;
    clock.toggleAttribute("data-hurry", left < 300);
  }

  function update() {
    turnPages();
    showClock();
  }

  live.addEventListener("htmx:afterSwap", () => {
    drawnAt = Date.now();
    update();
  });
  setInterval(update, 500);
  update();
})();
