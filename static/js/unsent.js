// What has not reached the server, or may not have: it outlasts a reload, and is never counted twice.
(() => {
  "use strict";

  const FIELDS = ":is(.ask, .quick, .overrule, .plan-total) input:not([type=hidden], [type=radio])";
  const RETRY_WITHIN = 60000; // milliseconds

  const on = (name, listener) => addEventListener(name, listener, true);
  const fields = () => [...document.querySelectorAll(FIELDS)];

  // Typing

  const drawer = `unsent ${location.pathname}`;
  const isTick = (field) => field.type === "checkbox";
  // A question's id is its own, so dice typed for one never come back in another.
  const nameOf = (field) => [field.closest("[id]").id, field.name, isTick(field) && field.value].join();

  function putAway() {
    const changed = fields()
      .filter((field) => !field.closest("[data-busy]"))
      .filter((field) => (isTick(field) ? field.checked : field.value !== field.defaultValue));
    sessionStorage[drawer] = JSON.stringify(Object.fromEntries(changed.map((each) => [nameOf(each), each.value])));
  }

  function takeOut() {
    const kept = JSON.parse(sessionStorage[drawer] ?? "{}");
    for (const field of fields().filter((each) => nameOf(each) in kept)) {
      if (isTick(field)) field.checked = true;
      else field.value = kept[nameOf(field)];
      field.dispatchEvent(new Event("input", { bubbles: true }));
      field.closest("details")?.setAttribute("open", "");
    }
  }

  try {
    if (performance.getEntriesByType("navigation")[0]?.type !== "navigate") takeOut();
    // A phone may throw away a hidden page without warning.
    for (const name of ["pagehide", "visibilitychange"]) on(name, () => fields().length && putAway());
  } catch {
    // Storage is blocked: a reload starts afresh.
  }

  // A tap with no answer may have been heard. Tried again, it keeps its `at`, by which the server knows it.

  let unanswered = null;
  on("input", () => (unanswered = null));
  on("htmx:configRequest", ({ detail: { verb, path, formData } }) => {
    if (verb !== "get" && unanswered?.tap === tapOf(path, formData) && Date.now() < unanswered.until) {
      formData.set("at", unanswered.at);
    }
  });
  on("htmx:beforeSend", ({ detail: { xhr, requestConfig: { verb, path, formData } } }) => {
    if (verb === "get" || !formData.has("at")) return;
    xhr.addEventListener("loadend", () => {
      const tap = { tap: tapOf(path, formData), at: formData.get("at"), until: Date.now() + RETRY_WITHIN };
      unanswered = xhr.status && xhr.status < 500 ? null : tap;
    });
  });

  function tapOf(path, formData) {
    return JSON.stringify([path, [...formData].filter(([name]) => !["at", "csrfmiddlewaretoken"].includes(name))]);
  }
})();
