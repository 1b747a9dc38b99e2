// @ts-check
// The little that HTML and htmx cannot do under a strict CSP. Every page works without it.
"use strict";

/**
 * Returns the nearest element at or above an event's target that matches a selector.
 * @param {Event} event
 * @param {string} selector
 * @returns {HTMLElement | null}
 */
function closest(event, selector) {
  return event.target instanceof Element ? event.target.closest(selector) : null;
}

/** @param {boolean} offline */
function showOffline(offline) {
  document.getElementById("offline")?.toggleAttribute("hidden", !offline);
}

// Enter sends the task, as in a one-line field. Shift+Enter, and the Enter that ends an IME's composition, do not.
document.addEventListener("keydown", (event) => {
  const field = closest(event, "[data-enter-submits] textarea");
  if (field instanceof HTMLTextAreaElement && event.key === "Enter" && !event.shiftKey && !event.isComposing) {
    event.preventDefault();
    field.form?.requestSubmit();
  }
});

// "/" goes to the page's search field or task box.
document.addEventListener("keydown", (event) => {
  if (event.key !== "/" || event.ctrlKey || event.metaKey || closest(event, "input, textarea, select")) return;
  const field = document.querySelector("input[type=search], #run-form-task");
  if (field instanceof HTMLElement) {
    event.preventDefault();
    field.focus();
  }
});

// At phone width the menu and a page's tabs scroll sideways, and the current one may lie out of sight.
for (const current of document.querySelectorAll(":is(.menu, .page-tabs) > [aria-current]")) {
  const strip = /** @type {HTMLElement} */ (current.parentElement);
  const beyond = current.getBoundingClientRect().right - strip.getBoundingClientRect().right;
  if (beyond > 0) strip.scrollLeft += beyond + strip.clientWidth / 3;
}

// An alert goes with a click on it, with Escape, or with the next request.
const clearAlert = () => document.getElementById("alert")?.replaceChildren();
document.addEventListener("click", (event) => closest(event, "#alert") && clearAlert());
document.addEventListener("keydown", (event) => event.key === "Escape" && clearAlert());
document.addEventListener("htmx:beforeRequest", clearAlert);

// A dropdown closes with a click elsewhere, or with Escape.
document.addEventListener("click", (event) => {
  for (const open of document.querySelectorAll(".dropdown[open]")) {
    if (open !== closest(event, ".dropdown")) open.removeAttribute("open");
  }
});
document.addEventListener("keydown", (event) => {
  const open = event.key === "Escape" && document.querySelector(".dropdown[open]");
  if (!open) return;
  open.removeAttribute("open");
  open.querySelector("summary")?.focus();
});

// One that opens at the foot of the screen is brought into view.
document.addEventListener("toggle", (event) => {
  if (event.target instanceof Element && event.target.matches(".dropdown[open]")) event.target.querySelector(".card")?.scrollIntoView({ block: "nearest" });
}, true);
// A form that stays on the page asks its question afresh each time.
document.addEventListener("htmx:afterRequest", (event) => {
  if (event.target instanceof HTMLFormElement) event.target.querySelector(".dropdown[open]")?.removeAttribute("open");
});

// A refused form comes back with its first wrong field marked.
document.addEventListener("htmx:afterSettle", (event) => {
  const wrong = closest(event, "*")?.querySelector("[aria-invalid=true]");
  if (wrong instanceof HTMLElement) wrong.focus();
});

// A page that Back restores from memory must start a new run, not find the one that it started before.
window.addEventListener("pageshow", (event) => {
  if (!event.persisted) return;
  for (const field of document.querySelectorAll("input[name=once]")) {
    if (field instanceof HTMLInputElement) field.value = crypto.getRandomValues(new Uint32Array(4)).join("");
  }
});

/**
 * Shows why a page's stream was refused, in place of all that the page showed. Removing the stream's element closes it.
 * @param {MessageEvent<string>} event
 */
function showRefusal(event) {
  // @ts-expect-error htmx is a global of the page
  htmx.swap("#main", event.data, { swapStyle: "innerHTML" });
}
document.addEventListener("htmx:sseOpen", (event) => {
  /** @type {CustomEvent<{source: EventSource}>} */ (event).detail.source.addEventListener("refused", showRefusal);
});

for (const name of ["htmx:sendError", "htmx:responseError", "htmx:sseError"]) document.addEventListener(name, () => showOffline(true));
for (const name of ["htmx:afterSwap", "htmx:sseOpen"]) document.addEventListener(name, () => showOffline(false));
