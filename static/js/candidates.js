// @ts-check
// Lights up a candidate's box on the screenshot together with its line in the list.
"use strict";

for (const name of ["pointerover", "focusin"]) {
  document.addEventListener(name, (event) => {
    if (!document.getElementById("candidates") || !(event.target instanceof Element)) return;
    const pointed = event.target.closest("button[name=candidate]")?.getAttribute("value");
    for (const button of document.querySelectorAll("button[name=candidate]")) {
      button.classList.toggle("pointed", button.getAttribute("value") === pointed);
    }
  });
}
