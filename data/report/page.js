"use strict";

const FIRST_ROWS = 10;
const MORE_ROWS = 50;
const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

const folded = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();
const asNumber = (text) => Number(text.replaceAll(",", ""));

function makeInteractive(card) {
  const search = card.querySelector("input");
  const body = card.querySelector("tbody");
  const footer = card.querySelector("footer");
  const more = footer.querySelector("button");
  const headings = [...card.querySelectorAll("th")];
  const rows = [...body.rows].map((element) => {
    const cells = [...element.cells].map((cell) => cell.textContent);
    return { element, cells, text: folded(cells.join(" ")) };
  });
  let ordered = rows;
  let limit = FIRST_ROWS;

  function show() {
    const words = folded(search.value).split(/\s+/);
    const found = ordered.filter((row) => words.every((word) => row.text.includes(word)));
    const shown = new Set(found.slice(0, limit));
    for (const row of rows) row.element.hidden = !shown.has(row);
    more.hidden = found.length <= limit;
    footer.querySelector("output").textContent = found.length
      ? `${shown.size.toLocaleString("en")} of ${found.length.toLocaleString("en")}`
      : "Nothing in this table matches";
  }

  function sortBy(heading) {
    const column = heading.cellIndex;
    const numeric = heading.classList.contains("number");
    const descending = heading.ariaSort ? heading.ariaSort === "ascending" : numeric;
    const compare = numeric ? (a, b) => asNumber(a) - asNumber(b) : collator.compare;
    // Values that are equal once rounded keep their true order, and blanks come last either way.
    ordered = (numeric && !descending ? [...rows].reverse() : [...rows]).sort((first, second) => {
      const [a, b] = [first.cells[column], second.cells[column]];
      return !a - !b || (descending ? compare(b, a) : compare(a, b));
    });
    for (const each of headings) each.ariaSort = null;
    heading.ariaSort = descending ? "descending" : "ascending";
    body.append(...ordered.map((row) => row.element));
    show();
  }

  for (const heading of headings) heading.addEventListener("click", () => sortBy(heading));
  search.addEventListener("input", show);
  more.addEventListener("click", () => {
    limit += MORE_ROWS;
    show();
  });
  search.hidden = footer.hidden = false;
  headings.at(-1).ariaSort = "descending";
  show();
}

function offerDownload(image) {
  const link = document.createElement("a");
  Object.assign(link, { href: image.src, download: `${image.dataset.name}.svg`, textContent: "Save as SVG" });
  image.after(link);
}

document.querySelectorAll(".ranking").forEach(makeInteractive);
document.querySelectorAll("figure img").forEach(offerDownload);
