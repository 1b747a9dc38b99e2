// @ts-check
// Keeps a turn that has just appeared from taking the second half of a double click, or a key that is doubled or held.
// Its buttons come up in the same place as the last turn's, so such an input would decide on a step that nobody has seen.
"use strict";

(() => {
  const coach = document.getElementById("coach");
  if (!coach) return;
  const lookTime = Number(coach.dataset.lookMs);
  let lookEnds = 0, timer = 0;

  /**
   * Reports whether an element makes a move that waits for a look.
   * @param {Element | null} element
   */
  function decides(element) {
    if (element?.id === "coach-picture") return true;
    const sends = element instanceof HTMLButtonElement || element instanceof HTMLInputElement && element.type === "text";
    return sends && element.form?.elements.namedItem("shown") != null;
  }

  /** Shows whether the turn takes decisions. aria-disabled, unlike disabled, leaves the focus where it is. */
  const mark = () => {
    const looking = timer !== 0;
    coach.dataset.looking = String(looking);
    for (const button of coach.querySelectorAll("button")) {
      if (decides(button)) button.ariaDisabled = looking ? "true" : null;
    }
  };

  function beginLook() {
    lookEnds = performance.now() + lookTime;
    clearTimeout(timer);
    timer = setTimeout(() => {
      timer = 0;
      mark();
    }, lookTime);
    mark();
  }

  /**
   * Drops an input that was made too soon, by its own time stamp, since a busy browser delivers it late.
   * The look then begins again, so that a run of clicks never gets through.
   * @param {Event} event @param {boolean} repeated whether it only continues an earlier input
   */
  function dropIfUnseen(event, repeated) {
    const element = event.target instanceof Element ? event.target.closest("button, input, img") : null;
    if (!decides(element)) return;
    if (!repeated && event.timeStamp >= lookEnds) return;
    event.preventDefault();
    event.stopPropagation();
    beginLook();
  }

  coach.addEventListener("click", (event) => {
    if (!(event.target instanceof HTMLInputElement)) dropIfUnseen(event, event.detail > 1);
  }, { capture: true });

  coach.addEventListener("keydown", (event) => {
    const presses = event.key === "Enter" || event.key === " " && event.target instanceof HTMLButtonElement;
    if (presses) dropIfUnseen(event, event.repeat);
  }, { capture: true });

  coach.addEventListener("htmx:sseMessage", (event) => {
    const { type } = /** @type {CustomEvent<MessageEvent<string>>} */ (event).detail;
    if (["tools", "entry", "panel", "search"].includes(type)) beginLook();
    if (type === "elements") mark();
  });

  beginLook();
})();
