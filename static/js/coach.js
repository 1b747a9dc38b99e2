// @ts-check
// Turns clicks and the wheel on a coach's picture into moves. The list of elements does the same without a script.
"use strict";

(() => {
  const coach = document.getElementById("coach"), picture = document.getElementById("coach-picture");
  if (!coach || !(picture instanceof HTMLImageElement)) return;

  const ready = () => coach.querySelector("[data-ready]") !== null;

  /**
   * Sends one of the page's own forms with more values.
   * @param {string} id @param {Record<string, string | number>} values
   */
  function send(id, values) {
    const form = document.getElementById(id);
    if (!(form instanceof HTMLFormElement) || !ready()) return;
    // @ts-expect-error htmx is a global of the page
    htmx.ajax("POST", form.action, { source: form, values, swap: "none" });
  }

  const typing = () => /** @type {HTMLTextAreaElement | null} */ (document.getElementById("coach-text"));

  /** @param {MouseEvent} event */
  const pointOf = (event) => {
    const box = picture.getBoundingClientRect();
    return { x: (event.clientX - box.left) / box.width, y: (event.clientY - box.top) / box.height, value: typing()?.value ?? "" };
  };

  picture.addEventListener("click", (event) => send("coach-point", pointOf(event)));

  picture.addEventListener("contextmenu", (event) => {
    if (!document.getElementById("tool-right_click")) return;
    event.preventDefault();
    send("coach-point", { ...pointOf(event), tool: "right_click" });
  });

  // One turn of the wheel is many events, and one move.
  let pixels = 0, timer = 0;
  picture.addEventListener("wheel", (event) => {
    if (event.ctrlKey || !document.getElementById("coach-scroll")) return;
    event.preventDefault();
    pixels += event.deltaY * (event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? 1 : 40);
    clearTimeout(timer);
    timer = setTimeout(() => {
      if (Math.abs(pixels) >= 1) send("coach-scroll", { number: Math.round(pixels) });
      pixels = 0;
    }, 120);
  }, { passive: false });

  coach.addEventListener("click", (event) => {
    const offer = event.target instanceof Element && event.target.closest("[name=offer]"), field = typing();
    if (!(offer instanceof HTMLButtonElement) || !field) return;
    event.preventDefault();
    field.setRangeText(offer.value, field.selectionStart, field.selectionEnd, "end");
    field.focus();
  });

  coach.addEventListener("keydown", (event) => event.key === "Escape" && send("coach-dismiss", {}));

  /** Puts the entry under its element, and times in the reader's own zone. */
  function arrange() {
    const mark = coach?.querySelector(".coach-mark rect"), entry = coach?.querySelector(".coach-entry");
    if (mark && entry instanceof HTMLElement) {
      entry.style.setProperty("--x", mark.getAttribute("x"));
      entry.style.setProperty("--y", `calc(${mark.getAttribute("y")} + ${mark.getAttribute("height")})`);
    }
    for (const time of coach?.querySelectorAll("time[data-clock]") ?? []) {
      time.textContent = new Date(time.getAttribute("datetime") ?? "").toLocaleTimeString([], { timeStyle: "short" });
    }
  }

  // An entry takes the focus, and gives it back to the element of the list that opened it.
  let opener = "";
  coach.addEventListener("focusin", (event) => {
    if (event.target instanceof HTMLElement && !event.target.closest(".coach-entry")) opener = event.target.id;
  });

  coach.addEventListener("htmx:sseMessage", (event) => {
    const { type, data } = /** @type {CustomEvent<MessageEvent<string>>} */ (event).detail;
    if (type === "picture" && data) picture.src = data;
    arrange();
    if (type !== "entry") return;
    const field = coach.querySelector(".coach-entry [autofocus]");
    if (field instanceof HTMLElement) field.focus();
    if (field instanceof HTMLTextAreaElement || field instanceof HTMLInputElement) field.select();
    if (!field && document.activeElement === document.body) document.getElementById(opener)?.focus({ preventScroll: true });
  });

  coach.addEventListener("htmx:sseClose", (event) => {
    if (/** @type {CustomEvent<{type: string}>} */ (event).detail.type === "message") location.replace(coach.dataset.run ?? "/runs");
  });

  arrange();
})();
