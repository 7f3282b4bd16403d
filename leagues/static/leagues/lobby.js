// A player who is waiting at the open table is taken to their seat as soon as the match starts.
document.addEventListener("htmx:configRequest", ({ detail }) => {
  if (document.querySelector("#check-in")) detail.headers["X-Waiting"] = "true";
});
