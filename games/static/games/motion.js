// Cards that travel across the table. The ball and the celebrations are in motion.css.
(() => {
  const live = document.querySelector("#live");
  const isStill = () => matchMedia("(prefers-reduced-motion: reduce)").matches;
  const version = () => live.querySelector(".table").dataset.version;
  const box = (element) => element.getBoundingClientRect();
  let tapped = null; // the card that has left the hand, until the server has its say
  let before = null;

  // The keyframe that puts `element` over `place`.
  function over(place, element) {
    const own = box(element);
    const x = place.x + place.width / 2 - own.x - own.width / 2;
    const y = place.y + place.height / 2 - own.y - own.height / 2;
    return { translate: `${x}px ${y}px` };
  }

  // An animation is no attribute, so it outlasts any update that comes meanwhile.
  live.addEventListener("htmx:beforeRequest", ({ detail }) => {
    const card = detail.requestConfig.triggeringEvent?.submitter;
    if (!card?.matches(".held")) return;
    const isDiscard = card.value.startsWith("discard");
    const goal = live.querySelector(isDiscard ? ".heaps__discards" : ".pile li:last-child");
    const gone = isDiscard ? { scale: 0.3, opacity: 0 } : { scale: box(goal).width / box(card).width };
    const timing = { duration: isStill() ? 0 : 220, easing: "ease-out", fill: "forwards" };
    tapped?.flight.cancel();
    tapped = { version: version(), flight: card.animate({ ...over(box(goal), card), ...gone, zIndex: 5 }, timing) };
  });

  // Any other answer is a refusal, a failure, or the table as it now stands.
  live.addEventListener("htmx:afterRequest", ({ detail }) => {
    if (detail.elt.id !== "hand" || detail.xhr.status === 204 || !tapped) return;
    const { flight } = tapped;
    tapped = null;
    if (isStill()) return flight.cancel();
    flight.reverse();
    flight.onfinish = () => flight.cancel();
  });

  live.addEventListener("live:updating", () => {
    const pile = live.querySelector(".pile");
    const seen = new Set([...live.querySelectorAll(".pile li, .side__piles li")].map((each) => each.id));
    before = { seen, pile: pile.cloneNode(true), place: box(pile) };
  });

  live.addEventListener("htmx:afterSwap", () => {
    const hasLanded = tapped && tapped.version !== version();
    if (hasLanded) {
      tapped.flight.cancel();
      tapped = null;
    }
    if (!before || isStill()) return;
    const fresh = (selector) => [...live.querySelectorAll(selector)].filter(({ id }) => !before.seen.has(id));
    for (const card of hasLanded ? [] : fresh(".pile [data-from]")) {
      const start = { ...over(box(document.getElementById(card.dataset.from)), card), rotate: "14deg", scale: 0.35 };
      card.animate([{ ...start, offset: 0 }], { duration: 400, easing: "ease-out" });
    }
    for (const goal of fresh("[data-to]")) sweep(before, document.getElementById(goal.dataset.to));
    before = null;
  });

  function sweep({ pile, place }, scorer) {
    pile.querySelectorAll("[id]").forEach((card) => card.removeAttribute("id"));
    pile.classList.add("pile--swept");
    pile.ariaHidden = true;
    Object.assign(pile.style, { left: `${place.x}px`, top: `${place.y}px`, height: `${place.height}px` });
    live.after(pile);
    const end = { ...over(box(scorer), pile), scale: 0.25, opacity: 0.2 };
    pile.animate(end, { delay: 300, duration: 700, easing: "ease-in" }).onfinish = () => pile.remove();
  }
})();
