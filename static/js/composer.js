// @ts-check
// The copilot's message box is never replaced, so it keeps all that it holds. It lets go only of what the server says it took.
"use strict";

(() => {
  const form = document.getElementById("message-form");
  if (!(form instanceof HTMLFormElement)) return;
  const boxes = [...form.querySelectorAll("textarea")];
  const picker = /** @type {HTMLInputElement} */ (form.querySelector("input[type=file]"));
  const chosenFiles = () => [...(picker.files ?? [])];

  /** What the box held when it was last sent. A person may go on while the request is under way. */
  let sent = { texts: boxes.map(() => ""), files: chosenFiles() };
  form.addEventListener("htmx:beforeRequest", () => {
    sent = { texts: boxes.map((box) => box.value), files: chosenFiles() };
    // A new chat opens on another page, so nothing more is taken in until that has failed.
    form.inert = form.hasAttribute("data-leaves-page");
  });

  form.addEventListener("htmx:afterRequest", (event) => {
    /** @type {XMLHttpRequest} */
    const request = /** @type {CustomEvent} */ (event).detail.xhr;
    if (!form.inert || request.getResponseHeader("HX-Redirect")) return;
    form.inert = false;
    boxes[0].focus();
  });
  window.addEventListener("pageshow", () => (form.inert = false));

  form.addEventListener("message-sent", () => {
    boxes.forEach((box, i) => {
      if (box.value.startsWith(sent.texts[i])) box.value = box.value.slice(sent.texts[i].length);
    });
    if (chosenFiles().every((file) => sent.files.includes(file))) picker.value = "";
    form.querySelector(".chat-chips")?.remove();
    if (!boxes[1].value && !picker.value) form.querySelector("details")?.removeAttribute("open");
    if (document.activeElement instanceof HTMLButtonElement) boxes[0].focus();
  });
})();
