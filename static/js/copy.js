// @ts-check
// A [data-copy-button] copies the text of the <pre> in the [data-copyable] around it.
"use strict";

/**
 * Copies an element's text. Pages on plain http have no clipboard object, and copy a selection instead.
 * @param {Element} source
 * @returns {Promise<boolean>} false if the text could only be selected
 */
async function copyTextOf(source) {
  try {
    await navigator.clipboard.writeText(source.textContent ?? "");
    return true;
  } catch {
    getSelection()?.selectAllChildren(source);
    return document.execCommand("copy");
  }
}

document.addEventListener("click", async (event) => {
  const button = event.target instanceof Element ? event.target.closest("[data-copy-button]") : null;
  const source = button?.closest("[data-copyable]")?.querySelector("pre");
  if (!button || !source) return;
  button.textContent = (await copyTextOf(source)) ? "Copied" : "Selected";
  setTimeout(() => (button.textContent = "Copy"), 2000);
});
