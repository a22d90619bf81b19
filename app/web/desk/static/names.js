// Players' names complete as they are typed. `folded` is from tables.js.
"use strict";

const MOST_SUGGESTIONS = 7;

function wordsOf(text) {
  return folded(text).replace(/['’]/g, "").split(/[\s,.()-]+/).filter(Boolean);
}

// Members come first, as on the page's list. It is read afresh each time, since an entry may have added somebody.
function offeredPlayers() {
  const options = document.getElementById("players").options;
  return [...options].map(({ value, dataset }) => ({ name: value, note: dataset.note, words: wordsOf(value) }));
}

function beginsWordsOf(player, parts) {
  return parts.every((part) => player.words.some((word) => word.startsWith(part)));
}

// Whole names first, then those in which every typed word begins a word.
function matching(players, typed) {
  const parts = wordsOf(typed);
  const tests = [
    ({ name }) => name.toLowerCase() === typed.toLowerCase(),
    ({ words }) => words.length === parts.length && parts.every((part) => words.includes(part)),
    (player) => beginsWordsOf(player, parts),
  ];
  return parts.length ? [...new Set(tests.flatMap((test) => players.filter(test)))].slice(0, MOST_SUGGESTIONS) : [];
}

// "ann lee" is short for Anna Leeson, but "Ann Lee" is written out, and may well be somebody else.
function isAnotherWholeName(typed, nearest) {
  return /\p{Lu}\p{L}+,? .*\p{Lu}\p{L}/u.test(typed) && !wordsOf(typed).every((word) => nearest.words.includes(word));
}

function addCompletion(input) {
  // Where a newcomer may be named, this hidden field says that "Somebody new" was taken.
  const answer = input.form.elements[`${input.name}-is`];
  const opponent = input.form.elements[{ white: "black", black: "white" }[input.name]];
  const list = Object.assign(document.createElement("ul"), { id: `${input.id}-suggestions`, className: "suggestions" });
  let choices = [];
  let chosen = 0;
  list.role = "listbox";
  input.removeAttribute("list");
  input.role = "combobox";
  input.setAttribute("aria-controls", list.id);
  input.after(list);
  input.parentElement.dataset.keep = "";

  function highlight(index) {
    chosen = index;
    [...list.children].forEach((item, place) => (item.ariaSelected = place === index));
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  }

  function itemFor({ name, note, isNew }, index) {
    const item = Object.assign(document.createElement("li"), { id: `${list.id}-${index}`, textContent: name });
    item.role = "option";
    if (isNew) Object.assign(item, { className: "as-typed", textContent: `Somebody new: ${name}` });
    if (note) item.append(" ", Object.assign(document.createElement("small"), { textContent: note }));
    item.addEventListener("mousedown", (event) => {
      event.preventDefault();
      accept(index);
    });
    return item;
  }

  function offer(offered) {
    choices = offered;
    list.replaceChildren(...choices.map(itemFor));
    list.hidden = !choices.length;
    input.ariaExpanded = !list.hidden;
    highlight(0);
  }

  function accept(index) {
    input.value = choices[index].name;
    if (answer) answer.value = choices[index].isNew ? "new" : "";
    offer([]);
  }

  input.addEventListener("input", () => {
    const typed = input.value.trim();
    const found = matching(offeredPlayers().filter(({ name }) => name !== opponent?.value || name === typed), typed);
    const mayBeNew = answer && typed;
    if (answer) answer.value = "";
    offer(mayBeNew ? [...found, { name: typed, isNew: true }] : found);
    if (mayBeNew && found.length && isAnotherWholeName(typed, found[0])) highlight(found.length);
  });
  input.addEventListener("blur", () => offer([]));
  input.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) highlight((chosen + step + choices.length) % choices.length);
    else if (event.key === "Enter" || event.key === "Tab") accept(chosen);
    else if (event.key === "Escape") offer([]);
    else return;
    if (event.key !== "Tab" && !(event.key === "Enter" && "sends" in input.dataset)) event.preventDefault();
  });
  offer([]);
}

function addCompletions() {
  document.querySelectorAll("input[list=players]").forEach(addCompletion);
}

document.addEventListener("drawn", addCompletions);
addCompletions();
