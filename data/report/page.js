"use strict";

const FIRST_ROWS = 10;
const MORE_ROWS = 50;
// Letters that Unicode does not take apart into a plain letter and an accent, and signs that stand for letters.
const PLAIN = { ø: "o", đ: "d", ð: "d", ł: "l", ı: "i", æ: "ae", œ: "oe", þ: "th", ß: "ss", $: "s", "!": "i", ʼ: "'" };
const OPTIONAL = new Set(["the", "and"]);
// Scripts without spaces have a word at every letter.
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}]/gu;
const collator = new Intl.Collator("en", { numeric: true, sensitivity: "base" });

const asNumber = (text) => parseFloat(text.replaceAll(",", ""));

/** A name's runs of letters and digits, without case or accents. */
function pieces(name) {
  const plain = name
    .normalize("NFKD")
    .replace(/\p{M}/gu, "")
    .toLowerCase()
    .replace(/[øđðłıæœþß$ʼ]|(?<=\p{L})!(?=\p{L})/gu, (letter) => PLAIN[letter]);
  return plain.replace(UNSPACED, " $& ").match(/[\p{L}\p{N}]+/gu) ?? [];
}

/** The name from each of its pieces on, so that "rem" starts R.E.M. but not The Supremes. */
const tails = (name) => pieces(name).map((_, at, all) => all.slice(at).join(""));

/** The rows whose names have every word typed. Those with just that name come first. */
function matching(rows, typed) {
  if (!typed) return rows;
  const words = typed.split(/\s+/).map((word) => pieces(word).join("")).filter(Boolean);
  if (!words.length) return rows.filter((row) => row.names.some((name) => name.includes(typed)));
  const needed = words.every((word) => OPTIONAL.has(word)) ? words : words.filter((word) => !OPTIONAL.has(word));
  const found = rows.filter((row) => {
    row.tails ??= row.names.map(tails);
    return needed.every((word) => row.tails.flat().some((tail) => tail.startsWith(word)));
  });
  const isExact = (row) => row.tails.some(([whole]) => whole === words.join(""));
  return found.sort((first, second) => isExact(second) - isExact(first));
}

function makeInteractive(card) {
  const search = card.querySelector("input");
  const body = card.querySelector("tbody");
  const footer = card.querySelector("footer");
  const more = footer.querySelector("button");
  const headings = [...card.querySelectorAll("th")];
  const texts = (cells) => [...cells].map((cell) => cell.textContent);
  const rows = [...body.rows].map((element) => ({
    element,
    cells: texts(element.cells),
    names: texts(element.querySelectorAll(".name")),
  }));
  let ordered = rows;
  let limit = FIRST_ROWS;

  function show() {
    const found = matching(ordered, search.value.trim());
    const shown = new Set(found.slice(0, limit));
    for (const row of rows) row.element.hidden = !shown.has(row);
    body.prepend(...[...shown].map((row) => row.element));
    more.hidden = found.length <= limit;
    footer.querySelector("output").textContent = found.length
      ? `${shown.size.toLocaleString("en")} of ${found.length.toLocaleString("en")}`
      : "No name here matches. The note above says what the table leaves out.";
  }

  function sortBy(heading) {
    const column = heading.cellIndex;
    const numeric = heading.classList.contains("number");
    const isRank = column === 0;
    const descending = heading.ariaSort ? heading.ariaSort === "ascending" : numeric && !isRank;
    const compare = numeric ? (a, b) => asNumber(a) - asNumber(b) : collator.compare;
    // Values that are equal once rounded keep their true order, and blanks come last either way.
    const isLowestFirst = numeric && descending === isRank;
    ordered = (isLowestFirst ? [...rows].reverse() : [...rows]).sort((first, second) => {
      const [a, b] = [first.cells[column], second.cells[column]];
      return !a - !b || (descending ? compare(b, a) : compare(a, b));
    });
    for (const each of headings) each.ariaSort = null;
    heading.ariaSort = descending ? "descending" : "ascending";
    show();
  }

  for (const button of card.querySelectorAll("th button")) {
    button.addEventListener("click", () => sortBy(button.parentElement));
  }
  search.addEventListener("input", () => {
    limit = FIRST_ROWS;
    show();
  });
  more.addEventListener("click", () => {
    limit += MORE_ROWS;
    show();
  });
  search.hidden = footer.hidden = rows.length <= FIRST_ROWS;
  headings.at(-1).ariaSort = "descending";
  show();
}

document.querySelectorAll(".ranking").forEach(makeInteractive);
