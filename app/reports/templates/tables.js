// Sorting and searching, for tables that ask for them, and help with those too wide for the screen. Without this file the tables are simply still.
"use strict";

const UNACCENTED = { ł: "l", ø: "o", đ: "d", ß: "ss", ı: "i", æ: "ae", œ: "oe" };
const collator = new Intl.Collator(document.documentElement.lang, { numeric: true });

// The site's copy of this file has each text in the club's language.
function tr(text, facts) {
  return text.replace(/\{(\w+)\}/g, (_, name) => facts[name]);
}

function folded(text) {
  return text.toLowerCase().normalize("NFKD").replace(/[\p{M}'’]/gu, "").replace(/[łøđßıæœ]/g, (letter) => UNACCENTED[letter]);
}

// Phones type a curly apostrophe, and many people type none.
function searchable(text) {
  return folded(text.replace(/['’‘ʼ`´]/g, ""));
}

function finder(typed) {
  const words = searchable(typed).split(/[\s,.-]+/);
  return (name) => words.every((word) => searchable(name).includes(word));
}

function sortKey(cell, numeric) {
  const text = cell.dataset.sort ?? cell.textContent.trim();
  if (!numeric) return text || null;
  const number = parseFloat(text.replace("½", ".5").replace(/(\d),(\d\d?)(?!\d)/, "$1.$2").replace(/^\(/, ""));
  return Number.isNaN(number) ? null : number;
}

function addSorting(table, show) {
  const heads = [...table.tHead.rows[0].cells];
  heads.forEach((head, index) => {
    const numeric = head.matches(".number, .change");
    const button = document.createElement("button");
    button.type = "button";
    button.append(...head.childNodes);
    head.append(button);
    button.addEventListener("click", () => {
      // The first click puts the best at the top: the highest figure, but the lowest rank.
      const order = head.getAttribute("aria-sort");
      const descending = order ? order === "ascending" : numeric && index > 0;
      heads.forEach((each) => each.removeAttribute("aria-sort"));
      head.setAttribute("aria-sort", descending ? "descending" : "ascending");
      show((one, other) => {
        const [a, b] = [one, other].map((row) => sortKey(row.cells[index], numeric));
        if (a === null || b === null) return (a === null) - (b === null);
        return (numeric ? a - b : collator.compare(a, b)) * (descending ? -1 : 1);
      });
    });
  });
}

function addSearch(before, total, show) {
  const line = document.createElement("p");
  const box = document.createElement("input");
  const count = document.createElement("output");
  line.className = "search";
  box.type = "search";
  box.placeholder = box.ariaLabel = tr("Find a name");
  box.addEventListener("input", () => {
    const found = show(finder(box.value), box.value.trim());
    count.value = box.value ? tr("{found} of {total}", { found, total: total() }) : "";
  });
  line.append(box, count);
  before.before(line);
  return box;
}

// The front page shows nobody until something is typed. Enter opens the first who is found.
for (const list of document.querySelectorAll(".found")) {
  const people = [...list.children];
  const box = addSearch(list, () => people.length, (fits, typed) => {
    list.replaceChildren(...people.filter((person) => typed && fits(person.querySelector("span").textContent)));
    list.hidden = !list.children.length;
    return list.children.length;
  });
  box.addEventListener("keydown", ({ key }) => key === "Enter" && !list.hidden && list.querySelector("a").click());
}

// A table that asks to "follow" obeys the search box of the one before it. With "rows", all its words are searched.
let searched = [];
for (const region of document.querySelectorAll("[data-tools]")) {
  const table = region.querySelector("table");
  const rows = [...table.tBodies[0].rows];
  let order = () => 0;
  let wanted = () => true;
  const draw = () => {
    const shown = rows.filter(wanted).sort(order);
    table.tBodies[0].replaceChildren(...shown);
    return shown.length;
  };
  addSorting(table, (chosen) => {
    order = chosen;
    draw();
  });
  const narrow = (fits) => {
    const cells = region.dataset.tools.includes("rows") ? ".text" : ".who";
    wanted = (row) => fits([...row.querySelectorAll(cells)].map((cell) => cell.textContent).join(" "));
    return draw();
  };
  if (region.dataset.tools.includes("search")) {
    const tables = (searched = []);
    const sum = (count) => tables.reduce((total, each) => total + count(each), 0);
    addSearch(region, () => sum((each) => each.size), (fits) => sum((each) => each.narrow(fits)));
  }
  if (/search|follow/.test(region.dataset.tools)) searched.push({ size: rows.length, narrow });
}

// A bracket opens at the round that it has reached.
for (const round of document.querySelectorAll(".picture .reached")) {
  const frame = round.closest(".picture");
  frame.scrollBy(round.getBoundingClientRect().right + 1 - frame.getBoundingClientRect().right, 0);
}

// A table that is cut off must not look complete.
const swipe = document.querySelector("#swipe")?.content.firstChild;
for (const region of swipe ? document.querySelectorAll(".table-scroll, .picture") : []) {
  const hint = swipe.cloneNode(true);
  const tell = () => (region.scrollWidth > region.clientWidth + 1 ? region.before(hint) : hint.remove());
  new ResizeObserver(tell).observe(region);
}

for (const line of document.querySelectorAll(".paste textarea")) {
  if ("unplaced" in line.dataset && location.protocol.startsWith("http")) {
    line.value = line.value.replace(/src="[^"]*"/, () => `src="${line.parentElement.querySelector("a").href}"`);
  }
  line.addEventListener("focus", () => line.select());
}
