// The server drops too long a form unread, and a browser cuts a paste to `maxlength` without a word.
// Either is stopped here instead, where the limit can be named and the text is not lost.
(() => {
  "use strict";

  const MOST_MEGABYTES = 2.5; // the server's DATA_UPLOAD_MAX_MEMORY_SIZE
  const ROOM_A_FIELD = 200; // bytes, for its name and its headers

  const on = (name, listener) => addEventListener(name, listener, true);
  const asSent = (text) => text.replace(/\r?\n/g, "\r\n");
  const bytesOf = (text) => new Blob([asSent(text)]).size;

  function sizeOf(form) {
    const texts = [...new FormData(form)].filter(([, value]) => typeof value === "string");
    if (form.getAttribute("enctype") === "multipart/form-data") {
      return texts.reduce((sum, [, text]) => sum + bytesOf(text) + ROOM_A_FIELD, 0);
    }
    return String(new URLSearchParams(texts.map(([name, text]) => [name, asSent(text)]))).length;
  }

  function faultOf({ value, dataset: { mostBytes, tooLong, mostLetters } }) {
    if (mostBytes && bytesOf(value) > Number(mostBytes)) return tooLong;
    if (!mostLetters || value.length <= Number(mostLetters)) return "";
    const [most, has] = [Number(mostLetters), value.length].map((count) => count.toLocaleString("en"));
    return `This box holds ${most} letters at most, and has ${has}. Shorten it.`;
  }

  on("beforeinput", ({ target: box, inputType }) => {
    if (!box.matches("textarea[maxlength]") || !inputType.startsWith("insertFrom")) return;
    box.dataset.mostLetters = box.maxLength;
    box.removeAttribute("maxlength");
  });

  let refused = null;
  on("input", () => {
    refused?.setCustomValidity("");
    refused = null;
  });

  on("submit", (event) => {
    const boxes = [...event.target.querySelectorAll("textarea, input:read-write")];
    refused = boxes.find(faultOf);
    let why = refused && faultOf(refused);
    if (!refused && sizeOf(event.target) > MOST_MEGABYTES * 1024 * 1024) {
      [refused] = boxes.sort((one, other) => other.value.length - one.value.length);
      why = `A form can send ${MOST_MEGABYTES} MB of text at most. Shorten this, or send it in parts.`;
    }
    if (!refused) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    refused.closest("details")?.setAttribute("open", "");
    refused.setCustomValidity(why);
    refused.reportValidity();
  });
})();
