// @ts-check
"use strict";

/** @param {string} id */
const element = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

const slider = /** @type {HTMLInputElement} */ (element("length"));
const count = /** @type {HTMLInputElement} */ (element("count"));
const summary = element("summary");
const groupSize = Number(summary.dataset.groupSize);
const [least, most, first] = [count.min, count.max, count.defaultValue].map(Number);
// Kept as it came, because a budget may have cut its sentence.
const firstGroups = Array.from(summary.children);
const sentences = Array.from(element("text").querySelectorAll("[data-joins-at]"), (span) => ({
  span: /** @type {HTMLElement} */ (span),
  joinsAt: Number(span.getAttribute("data-joins-at")),
  /** @type {HTMLElement | undefined} */
  item: undefined,
}));
const stops = sliderStops();
let shown = first;

/** Every length up to 20, then steps of a tenth, so that a book's short lengths have room. */
function sliderStops() {
  const lengths = new Set([first, most]);
  for (let length = least; length < most; length += Math.max(1, Math.floor(length / 10))) {
    lengths.add(length);
  }
  return Array.from(lengths).sort((a, b) => a - b);
}

/**
 * Strings among `children` become text, never markup.
 * @param {string} tag
 * @param {Record<string, string>} attributes
 * @param {(Node | string)[]} children
 */
function create(tag, attributes, ...children) {
  const created = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) created.setAttribute(name, value);
  created.append(...children);
  return created;
}

/** @param {HTMLElement} span A sentence of the full text. */
function summaryItem(span) {
  const { number, frame, speaker, citation, direction } = span.dataset;
  const link = create("a", { href: `#${span.id}`, draggable: "false" });
  if (number) link.dataset.number = number;
  if (frame) link.append(create("bdi", { class: "frame" }, frame), " › ");
  if (speaker) link.append(create("bdi", { class: "speaker" }, speaker), ": ");
  const text = create("span", {}, span.textContent ?? "");
  if (span.classList.contains("code")) text.className = "code";
  link.append(text);
  if (citation) link.append(" ", create("cite", { dir: "auto" }, citation));
  return create("li", { dir: direction ?? summary.dir }, link);
}

/** @param {number} length */
function summaryGroups(length) {
  const chosen = sentences.filter(({ joinsAt }) => joinsAt <= length);
  const items = chosen.map((sentence) => (sentence.item ??= summaryItem(sentence.span)));
  const groups = [];
  for (let start = 0; start < items.length; start += groupSize) {
    groups.push(create("ul", {}, ...items.slice(start, start + groupSize)));
  }
  return groups;
}

/** @param {number} length */
function show(length) {
  if (length === shown) return;
  summary.replaceChildren();
  summary.append(...(length === first ? firstGroups : summaryGroups(length)));
  for (const { span, joinsAt } of sentences) {
    const isChosen = joinsAt <= length;
    const wasChosen = joinsAt <= shown;
    if (isChosen !== wasChosen) span.classList.toggle("chosen", isChosen);
  }
  for (const node of document.querySelectorAll(".node")) {
    const span = element((node.getAttribute("href") ?? "").slice(1));
    node.classList.toggle("chosen", span.classList.contains("chosen"));
  }
  shown = length;
}

function placeSlider() {
  slider.valueAsNumber = stops.findIndex((stop) => stop >= shown);
  slider.setAttribute("aria-valuetext", `${shown} of ${most}`);
}

slider.max = String(stops.length - 1);
placeSlider();
slider.addEventListener("input", () => {
  show(stops[slider.valueAsNumber]);
  count.valueAsNumber = shown;
  placeSlider();
});
count.addEventListener("input", () => {
  if (count.value === "") return;
  show(Math.min(Math.max(Math.round(count.valueAsNumber), least), most));
  placeSlider();
});
count.addEventListener("change", () => {
  count.valueAsNumber = shown;
});
