// @ts-check
// A [data-tick-all] unticks every box of its section, or ticks them all if any is unticked.
"use strict";

document.addEventListener("click", (event) => {
  const button = event.target instanceof Element ? event.target.closest("[data-tick-all]") : null;
  const boxes = [...(button?.closest("section")?.querySelectorAll("input") ?? [])];
  const tick = boxes.some((box) => !box.checked);
  for (const box of boxes) box.checked = tick;
});
