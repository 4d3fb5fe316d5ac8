// Reads out what a swap has added inside [data-announce]: once, in the order it happened, and without the controls.
(() => {
  "use strict";

  const TOLD = ".action, .entry";
  const LINES = "h2, .title, .story > li, .notice:not([role]), .waiting, :scope > .ask :is(h3, legend), .confirm";
  const UNSAID = "h2, button, .button, details, form, .sum, .story .tag, .figure, [aria-hidden], [hidden]";
  const MOST_ACTIONS = 3; // after a sleep, the rest is in the log
  const KEPT_FOR = 10000; // milliseconds

  const all = (selector, root = document) => [...root.querySelectorAll(selector)];
  const announcer = document.getElementById("announcer");

  // A new node each time, so that the same words twice are heard twice, and none cuts another off.
  function say(...lines) {
    if (!lines.length) return;
    const news = document.createElement("p");
    news.textContent = lines.map((line) => (/[.?!…]$/.test(line) ? line : `${line}.`)).join(" ");
    announcer.append(news);
    setTimeout(() => news.remove(), KEPT_FOR);
  }
  document.addEventListener("say", ({ detail }) => say(detail));

  function spoken(node) {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches(UNSAID)) return "";
    if (node.matches("[role=img]")) return ` ${node.getAttribute("aria-label")}, `;
    return inside(node);
  }
  const inside = (element) => [...element.childNodes].map(spoken).join("");
  const words = (element) => inside(element).replace(/\s+/g, " ").replace(/^ |,? $/g, "");

  // A card and the log entry that it becomes have one number, so a line that moves between them is not news.
  const numberOf = (action) => Number(action.id.split("-").pop());

  function linesOf(action) {
    const status = action.matches(".undone") && action.querySelector("header .tag");
    if (status) return [`${words(action.querySelector(".title"))}: ${words(status)}`];
    const lines = all(LINES, action).filter((line) => !line.closest("details"));
    return lines.map((line) => (line.matches(".confirm") ? "Ready to confirm" : words(line)));
  }

  const actions = () => all(TOLD).sort((one, other) => numberOf(one) - numberOf(other));
  const states = () => all("[data-announce]").filter((each) => !each.matches(`${TOLD}, :has(.log)`));
  const partsOf = (state) => (state.querySelector(":scope > :is(div, li, p)") ? [...state.children] : [state]);
  const stateLines = () => states().flatMap(partsOf).filter((part) => !part.matches(UNSAID)).map(words);

  // Each old line excuses one new line, so a second "Miss." is still news.
  function added(lines, old = []) {
    const spare = [...old];
    return lines.filter((line) => line && (!spare.includes(line) || !spare.splice(spare.indexOf(line), 1)));
  }

  document.addEventListener("swapping", ({ detail: { afterwards } }) => {
    const told = new Map(actions().map((action) => [numberOf(action), linesOf(action)]));
    const open = all(".action").map(numberOf);
    const stated = stateLines();
    afterwards.push(() => {
      const stories = actions()
        .filter((action) => action.closest("[data-announce]") || open.includes(numberOf(action)))
        .map((action) => {
          const news = added(linesOf(action), told.get(numberOf(action)));
          const closed = action.matches(".entry:not(.undone)") && open.includes(numberOf(action));
          return closed && !news.length ? [`${linesOf(action)[0]}: done`] : news;
        })
        .filter((news) => news.length);
      const earlier = stories.length > MOST_ACTIONS ? ["More is in the log"] : [];
      const lines = [...earlier, ...stories.slice(-MOST_ACTIONS).flat()];
      say(...lines, ...added(stateLines(), [...stated, ...lines]));
    });
  });

  // The first roll is made on a plan's page, and its result is on the next.
  const newest = actions().pop();
  try {
    if (sessionStorage.rolled && newest) addEventListener("load", () => say(...linesOf(newest)));
    delete sessionStorage.rolled;
    document.addEventListener("htmx:beforeOnLoad", ({ detail: { xhr, elt } }) => {
      if (elt.closest(".plan") && xhr.getResponseHeader("HX-Redirect")) sessionStorage.rolled = true;
    });
  } catch {
    // Storage is blocked: the result is there to be read.
  }
})();
