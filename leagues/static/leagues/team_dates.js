// A team's calendar. Each tap takes a day to its next mark, which is kept in the form's two lists.
(() => {
  const NEXT = { "": "hosts", hosts: "cannot", cannot: "" };
  const fields = { hosts: document.querySelector("#id_hosts"), cannot: document.querySelector("#id_cannot") };
  const markOf = (day) => Object.keys(fields).find((mark) => fields[mark].value.includes(day)) ?? "";

  function show(button) {
    const mark = markOf(button.dataset.day);
    button.className = `day day--${mark}`;
    button.ariaLabel = `${button.dataset.name}: ${document.querySelector(`[data-mark="${mark}"] span`).textContent}`;
  }

  for (const button of document.querySelectorAll(".day:enabled")) {
    show(button);
    button.addEventListener("click", () => {
      const { day } = button.dataset;
      const mark = NEXT[markOf(day)];
      for (const [name, field] of Object.entries(fields)) {
        field.value = `${field.value.replace(day, "")} ${name === mark ? day : ""}`.trim();
      }
      show(button);
    });
  }
})();
