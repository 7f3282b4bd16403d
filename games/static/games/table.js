// What the table does in the browser: the clock, the call to play, and care for keyboard users.
(() => {
  const live = document.querySelector("#live");
  const plainTitle = document.title;
  let deadline = null;
  let wasMyTurn = false;
  let hadFocus = false;
  let lastStatus = null;

  function showClock() {
    const clock = live.querySelector(".clock");
    if (!clock) return;
    const seconds = Math.max(0, Math.ceil((deadline - Date.now()) / 1000));
    clock.textContent = seconds;
    clock.toggleAttribute("data-hurry", seconds <= 5);
  }

  const soundIsOn = () => localStorage.sound === "true";
  const showSound = () => live.querySelector("#sound")?.setAttribute("aria-pressed", soundIsOn());
  let audio;
  // An iPhone lets a page sound only once it has resumed its audio during a tap.
  function unlock() {
    if (soundIsOn()) (audio ??= new AudioContext()).resume();
  }
  for (const name of ["click", "touchend", "keydown"]) addEventListener(name, unlock, true);
  function whistle() {
    if (!soundIsOn()) return;
    unlock();
    const tone = new OscillatorNode(audio, { frequency: 1320 });
    const volume = new GainNode(audio, { gain: 0.12 });
    volume.gain.exponentialRampToValueAtTime(0.001, audio.currentTime + 0.35);
    tone.connect(volume).connect(audio.destination);
    tone.start();
    tone.stop(audio.currentTime + 0.35);
  }
  live.addEventListener("click", ({ target }) => {
    if (target.id !== "sound") return;
    localStorage.sound = !soundIsOn();
    showSound();
    whistle();
  });

  function update() {
    deadline = Date.now() + 1000 * live.querySelector(".clock")?.dataset.seconds;
    showClock();
    showSound();
    const call = live.querySelector("[data-my-turn]")?.dataset.myTurn;
    document.title = call ? `${call} ${plainTitle}` : plainTitle;
    if (call && !wasMyTurn) whistle();
    wasMyTurn = Boolean(call);
    // A pause or the final whistle must be seen, even from down among the options.
    const status = live.querySelector(".table").dataset.status;
    if (lastStatus && status !== lastStatus) scrollTo({ top: 0 });
    lastStatus = status;
    // What had the focus has gone, as a card does once it is played. Keep the keyboard on the felt.
    if (hadFocus && document.activeElement === document.body) {
      const next = ["#resume", "#take-device", "#take-back", ".held--suggested", ".held:not([aria-disabled])", ".held", ".felt .button"];
      next.map((each) => live.querySelector(each)).find(Boolean)?.focus({ preventScroll: true });
    }
  }

  live.addEventListener("live:updating", () => {
    hadFocus = live.contains(document.activeElement);
  });
  live.addEventListener("htmx:afterSwap", update);

  live.addEventListener("click", (event) => {
    const card = event.target.closest(".held");
    if (!card) return;
    // By a double tap's second half, another card may lie under the finger.
    if (card.dataset.why || event.detail > 1) event.preventDefault();
    const { href, textContent } = live.querySelector("#rules");
    const link = card.dataset.rule && { href: `${href}#${card.dataset.rule}`, textContent };
    if (card.dataset.why) htmx.trigger(card, "notice", { text: card.dataset.why, link });
  }, true);

  live.addEventListener("keydown", (event) => {
    const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
    const buttons = [...live.querySelectorAll(".hand__cards button")];
    const index = buttons.indexOf(event.target);
    if (step && index >= 0) buttons.at((index + step) % buttons.length).focus();
  });

  const recap = document.querySelector("#recap");
  recap?.showModal();
  recap?.querySelector("li:last-child").scrollIntoView({ block: "nearest" });

  setInterval(showClock, 250);
  update();
})();
