// Fills each [data-hint] with its odds, fetched once for a question, or for a plan as its chips stand.
// The words go in an attribute that CSS draws: they are read with their option, but are never news.
(() => {
  "use strict";

  const NOT_THE_PLAN = ["csrfmiddlewaretoken", "faces"];
  const known = new Map(); // by address; empty while on its way

  function address(room) {
    const plan = room.closest("form.plan");
    if (!plan) return room.closest(".ask").querySelector("[data-hints]").dataset.hints;
    const chips = new URLSearchParams(new FormData(plan));
    NOT_THE_PLAN.forEach((name) => chips.delete(name));
    return `${plan.getAttribute("action")}?${chips}&hints=1`;
  }

  async function load(url) {
    known.set(url, {});
    try {
      known.set(url, await (await fetch(url)).json());
      fill(false);
    } catch {
      known.delete(url); // the next update tries again
    }
  }

  function fill(mayLoad) {
    for (const room of document.querySelectorAll("[data-hint]:not(details:not([open]) *)")) {
      const url = address(room);
      if (mayLoad && !known.has(url)) load(url);
      room.dataset.says = known.get(url)?.[room.dataset.hint] ?? "";
    }
  }

  document.addEventListener("htmx:afterSwap", () => fill(true));
  document.addEventListener("toggle", () => fill(true), true);
  // A changed chip blanks the old figures at once. The plan's own update then brings on the new.
  document.addEventListener("input", () => fill(false));
  addEventListener("pageshow", () => fill(true));
})();
