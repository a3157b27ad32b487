// @ts-check
"use strict";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const slider = /** @type {HTMLInputElement} */ (element("length"));
const list = element("summary");
const sentences = Array.from(element("text").querySelectorAll("[data-place]"), (span) => ({
  span,
  place: Number(span.getAttribute("data-place")),
}));
let shown = slider.valueAsNumber;

// Only what changes is touched, which keeps a book quick.
slider.addEventListener("input", () => {
  const before = shown;
  shown = slider.valueAsNumber;
  let item = list.firstElementChild;
  for (const { span, place } of sentences) {
    const was = place <= before;
    const is = place <= shown;
    if (was && item) {
      const current = item;
      item = item.nextElementSibling;
      if (!is) current.remove();
    } else if (is) {
      const added = document.createElement("li");
      added.textContent = span.textContent;
      list.insertBefore(added, item);
    }
    if (was !== is) span.classList.toggle("chosen", is);
  }
  for (const node of document.querySelectorAll(".node")) {
    const span = element((node.getAttribute("href") ?? "").slice(1));
    node.classList.toggle("chosen", span.classList.contains("chosen"));
  }
  element("count").textContent = String(shown);
});
