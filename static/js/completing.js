// A field with data-completes offers those names for the entry that is being typed.
// data-joiner is what follows an entry; without one, the field holds a single name.
// With data-completes-from, there are too many to send with the page, and that address searches them.
(() => {
  "use strict";

  const MOST_OFFERED = 6;
  const list = Object.assign(document.createElement("ul"), { id: "completions", role: "listbox" });
  list.setAttribute("aria-label", "Suggestions");
  let field = null;

  const plain = (text) => text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");

  // From the last divider outside brackets, up to the caret.
  function entry() {
    const before = field.value.slice(0, field.selectionStart);
    const { joiner } = field.dataset;
    const dividers = joiner === "\n" ? "\n" : joiner ? ",;\n" : "";
    let start = 0;
    let depth = 0;
    before.split("").forEach((letter, at) => {
      depth = Math.max(0, depth + (letter === "(") - (letter === ")"));
      if (!depth && dividers.includes(letter)) start = at + 1;
    });
    const typed = before.slice(start).trimStart();
    return { typed, start: before.length - typed.length, end: before.length };
  }

  function matches(typed, names) {
    const wanted = plain(typed);
    if (!wanted || names.some((name) => plain(name) === wanted)) return [];
    const first = names.filter((name) => plain(name).startsWith(wanted));
    const later = names.filter((name) => wanted.length > 2 && plain(name).indexOf(wanted) > 0);
    return [...first, ...later].slice(0, MOST_OFFERED);
  }

  function close() {
    list.remove();
    field?.removeAttribute("aria-activedescendant");
    field?.removeAttribute("aria-controls");
  }

  function highlight(option) {
    for (const each of list.children) each.ariaSelected = String(each === option);
    field.setAttribute("aria-activedescendant", option.id);
  }

  function pick(name) {
    const { start, end } = entry();
    const last = !field.value.slice(end).trim();
    field.setRangeText(name + (last ? (field.dataset.joiner ?? "") : ""), start, end, "end");
    if (name.endsWith("()")) field.setSelectionRange(start + name.length - 1, start + name.length - 1);
    field.dispatchEvent(new Event("input", { bubbles: true }));
    close();
  }

  async function namesFor(typed) {
    const { completes, completesFrom } = field.dataset;
    if (!completesFrom || !typed) return JSON.parse(completes);
    const answer = fetch(`${completesFrom}?${new URLSearchParams({ q: typed })}`);
    return answer.then((response) => response.json()).catch(() => []);
  }

  document.addEventListener("input", async ({ target }) => {
    close();
    if (!target.dataset?.completes) return;
    field = target;
    const { typed } = entry();
    const names = await namesFor(typed);
    if (document.activeElement !== target || entry().typed !== typed) return;
    const options = matches(typed, names).map((name, number) =>
      Object.assign(document.createElement("li"), { id: `completion-${number}`, role: "option", textContent: name }),
    );
    if (!options.length) return;
    list.replaceChildren(...options);
    field.after(list);
    field.setAttribute("aria-controls", list.id);
    highlight(options[0]);
    list.scrollIntoView({ block: "nearest" });
  });

  function steer(event) {
    if (!list.isConnected || event.target !== field || event.isComposing) return;
    const current = list.querySelector("[aria-selected=true]");
    if (event.key === "ArrowDown") highlight(current.nextElementSibling ?? list.firstElementChild);
    else if (event.key === "ArrowUp") highlight(current.previousElementSibling ?? list.lastElementChild);
    else if (event.key === "Enter") pick(current.textContent);
    else if (event.key === "Escape") close();
    else return;
    event.preventDefault();
    event.stopPropagation();
  }

  document.addEventListener("keydown", steer, true);
  document.addEventListener("focusout", close);
  // The field keeps the focus, and so a phone keeps its keyboard.
  list.addEventListener("mousedown", (event) => event.preventDefault());
  list.addEventListener("click", ({ target }) => target.role === "option" && pick(target.textContent));
})();
