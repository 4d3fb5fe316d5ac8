// The server drops too long a form unread, so such a paste is stopped here, where it is not lost.
const pasted = document.querySelector("[data-most-bytes]");
pasted.addEventListener("input", () => {
  const sent = new Blob([pasted.value.replaceAll("\n", "\r\n")]).size;
  pasted.setCustomValidity(sent > Number(pasted.dataset.mostBytes) ? pasted.dataset.tooLong : "");
});
