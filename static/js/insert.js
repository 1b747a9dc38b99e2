// @ts-check
// Puts the input or output that is chosen from a list into the text that the list belongs to.
"use strict";

(() => {
  /** The lists that the keyboard is moving through. Some systems report each arrow key as a choice. @type {WeakSet<Element>} */
  const browsed = new WeakSet();

  /** @param {EventTarget | null} list */
  function insert(list) {
    if (!(list instanceof HTMLSelectElement) || !list.dataset.insertsInto || !list.value) return;
    const field = document.getElementById(list.dataset.insertsInto);
    if (!(field instanceof HTMLInputElement || field instanceof HTMLTextAreaElement)) return;
    const untouched = !field.selectionEnd;
    const end = field.value.length;
    field.setRangeText(list.value, untouched ? end : field.selectionStart ?? end, untouched ? end : field.selectionEnd ?? end, "end");
    list.value = "";
    field.focus();
  }

  document.addEventListener("keydown", (event) => {
    const list = event.target;
    if (!(list instanceof HTMLSelectElement) || !list.dataset.insertsInto) return;
    if (event.key === "Enter" && list.value) {
      event.preventDefault();
      insert(list);
    } else {
      browsed.add(list);
      setTimeout(() => browsed.delete(list));
    }
  });
  document.addEventListener("change", (event) => event.target instanceof Element && !browsed.has(event.target) && insert(event.target));
})();
