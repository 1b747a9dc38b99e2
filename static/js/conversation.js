// @ts-check
// A conversation's page: choosing an event by its row, and ticks that last from one page of events to the next.
"use strict";

document.addEventListener("DOMContentLoaded", () => {
  const page = document.querySelector("[data-conversation]");
  const form = document.getElementById("ticked-events");
  if (!(page instanceof HTMLElement) || !(form instanceof HTMLFormElement)) return;

  const storageKey = `ticked events of ${page.dataset.conversation}`;
  const boxes = [.../** @type {NodeListOf<HTMLInputElement>} */ (form.querySelectorAll("input[name=event]"))];
  /** @type {Set<string>} */
  const ticked = new Set(sessionStorage.getItem(storageKey)?.split(" ").filter(Boolean));
  let lastClicked = -1;

  const showTicks = () => {
    for (const box of boxes) box.checked = ticked.has(box.value);
    sessionStorage.setItem(storageKey, [...ticked].join(" "));
    const status = form.querySelector("[data-ticked]");
    if (status) status.textContent = ticked.size ? `${ticked.size} ticked` : "Tick events to attach them.";
    form.querySelector("[data-untick]")?.toggleAttribute("hidden", !ticked.size);
  };

  /**
   * With Shift, a click also sets every visible box since the one before.
   * @param {HTMLInputElement} box
   * @param {boolean} range
   */
  const tick = (box, range) => {
    const at = boxes.indexOf(box);
    const from = range && lastClicked >= 0 ? lastClicked : at;
    for (const other of boxes.slice(Math.min(from, at), Math.max(from, at) + 1)) {
      if (!box.checked) ticked.delete(other.value);
      else if (other.offsetParent) ticked.add(other.value);
    }
    lastClicked = at;
    showTicks();
  };

  form.addEventListener("click", (event) => {
    const target = event.target;
    if (target instanceof HTMLInputElement) return tick(target, event.shiftKey);
    if (!(target instanceof Element)) return;
    if (target.closest("[data-untick]")) {
      ticked.clear();
      showTicks();
    } else if (!target.closest("a") && !String(getSelection())) {
      target.closest("li")?.querySelector("a")?.click();
    }
  });

  // The arrow keys step through the events, and the state follows.
  form.addEventListener("keydown", (event) => {
    const step = event.key === "ArrowDown" ? 1 : event.key === "ArrowUp" ? -1 : 0;
    const links = [.../** @type {NodeListOf<HTMLElement>} */ (form.querySelectorAll(".event-link"))].filter((link) => step && link.offsetParent);
    const at = links.findIndex((link) => link.parentElement?.contains(document.activeElement));
    if (at < 0 || !links[at + step]) return;
    event.preventDefault();
    links[at + step].focus();
    links[at + step].click();
  });

  form.addEventListener("formdata", (event) => {
    event.formData.delete("event");
    for (const seq of ticked) event.formData.append("event", seq);
  });
  form.addEventListener("submit", () => sessionStorage.removeItem(storageKey));

  document.addEventListener("htmx:afterSwap", () => {
    form.querySelector("li[aria-current]")?.removeAttribute("aria-current");
    document.getElementById(`e${document.getElementById("state")?.dataset.at}`)?.setAttribute("aria-current", "true");
  });

  showTicks();
  form.querySelector("li[aria-current]")?.scrollIntoView();
});
