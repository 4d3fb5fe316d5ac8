// The full sheet: its Print button, and keeping the keyboard's place as a panel opens and closes.
(() => {
  "use strict";

  document.addEventListener("click", ({ target }) => target.closest("[data-print]") && window.print());

  let open = "";
  const openPanel = () => document.querySelector("#full-sheet .editing")?.id.replace("part-", "") ?? "";
  document.addEventListener("htmx:beforeSwap", () => (open = openPanel()));
  document.addEventListener("htmx:afterSettle", () => {
    const now = openPanel();
    if (now === open) return;
    const next = now
      ? document.querySelector(`#form-${now} :is(input:not([type=hidden]), select, textarea, summary)`)
      : document.getElementById(`edit-${open}`);
    next?.focus();
    open = now;
  });
})();
