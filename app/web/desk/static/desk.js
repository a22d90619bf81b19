// Names that complete, and club night's keys. Every form also works without this file. `folded` is from tables.js.
"use strict";

const MOST_SUGGESTIONS = 7;
const MILLISECONDS_TO_TYPE_ON = 400;

function wordsOf(text) {
  return folded(text).split(/[\s,.'’()-]+/).filter(Boolean);
}

// Whole names first, then those in which every typed word begins a word, then those that merely hold it.
function matching(players, typed) {
  const parts = wordsOf(typed);
  const tests = [
    (words) => words.length === parts.length && parts.every((part) => words.includes(part)),
    (words) => parts.every((part) => words.some((word) => word.startsWith(part))),
    (words) => parts.every((part) => words.some((word) => word.includes(part))),
  ];
  const exact = players.filter(({ name }) => name.toLowerCase() === typed.toLowerCase());
  const near = parts.length ? tests.flatMap((test) => players.filter(({ words }) => test(words))) : [];
  return [...new Set([...exact, ...near])].slice(0, MOST_SUGGESTIONS).map(({ name }) => name);
}

// "ann lee" is short for Anna Leeson, but "Ann Lee" is written out, and may well be somebody else.
function isAnotherWholeName(typed, nearest) {
  return /\p{Lu}\p{L}+,? .*\p{Lu}\p{L}/u.test(typed) && !wordsOf(typed).every((word) => wordsOf(nearest).includes(word));
}

function addCompletion(input) {
  const players = [...input.list.options].map(({ value }) => ({ name: value, words: wordsOf(value) }));
  const board = input.closest(".board");
  const list = Object.assign(document.createElement("ul"), { id: `${input.id}-suggestions`, className: "suggestions" });
  let values = [];
  let chosen = 0;
  list.role = "listbox";
  input.removeAttribute("list");
  input.role = "combobox";
  input.setAttribute("aria-controls", list.id);
  input.after(list);

  function highlight(index) {
    chosen = index;
    [...list.children].forEach((item, place) => (item.ariaSelected = place === index));
    input.setAttribute("aria-activedescendant", list.children[index]?.id ?? "");
  }

  function offer(names, asTyped) {
    values = asTyped ? [...names, asTyped] : names;
    const items = values.map((value, index) => {
      const item = Object.assign(document.createElement("li"), { id: `${list.id}-${index}`, textContent: value });
      item.role = "option";
      if (index === names.length) Object.assign(item, { className: "as-typed", textContent: `Somebody new: ${value}` });
      item.addEventListener("mousedown", (event) => {
        event.preventDefault();
        accept(index);
      });
      return item;
    });
    list.replaceChildren(...items);
    list.hidden = !values.length;
    input.ariaExpanded = !list.hidden;
    highlight(0);
  }

  function accept(index) {
    input.value = values[index];
    offer([]);
  }

  input.addEventListener("input", () => {
    const typed = input.value.trim();
    const opponent = board && [...board.querySelectorAll("input")].find((other) => other !== input).value;
    const names = matching(players.filter(({ name }) => name !== opponent || name === typed), typed);
    offer(names, board && typed.toLowerCase() !== names[0]?.toLowerCase() && typed);
    if (board && names.length && isAnotherWholeName(typed, names[0])) highlight(names.length);
  });
  input.addEventListener("blur", () => offer([]));
  input.addEventListener("keydown", (event) => {
    if (list.hidden || event.isComposing) return;
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step) highlight((chosen + step + values.length) % values.length);
    else if (event.key === "Enter" || event.key === "Tab") accept(chosen);
    else if (event.key === "Escape") offer([]);
    else return;
    if (event.key !== "Tab") event.preventDefault();
  });
  offer([]);
}

// One key is enough, but people also write a result out, and "1/2" and "0.5" begin like a win and a loss.
function resultTyper(results) {
  const buttonFor = (key) => [...results.children].find(({ dataset }) => [...dataset.keys].includes(key));
  let typed = "";
  let timer;
  function record() {
    buttonFor(/^(1\/|0[.,])/.test(typed) ? "=" : typed[0]).click();
    typed = "";
  }
  return (key) => {
    if (typed ? key.length > 1 && key !== "enter" : !buttonFor(key)) return false;
    clearTimeout(timer);
    typed += key;
    if (/^[01][\d/.,:-]*$/.test(typed)) timer = setTimeout(record, MILLISECONDS_TO_TYPE_ON);
    else record();
    return true;
  };
}

function addNightKeys(form) {
  const { white, black } = form.elements;
  const results = form.querySelector(".results");
  const typeResult = resultTyper(results);
  form.addEventListener("keydown", (event) => {
    if (event.isComposing || event.ctrlKey || event.metaKey || event.altKey || event.repeat) return;
    if (event.key === "Enter" && event.target.matches("input, select")) {
      event.preventDefault();
      const missing = [white, black].find((input) => !input.value.trim());
      (missing ?? (event.target === white ? black : results)).focus();
    } else if (results.contains(event.target) && typeResult(event.key.toLowerCase())) {
      event.preventDefault();
    }
  });
  document.addEventListener("keydown", (event) => {
    if (event.altKey && event.code === "KeyU") {
      event.preventDefault();
      document.getElementById("undo")?.click();
    }
  });
  // A page left open since the last club night must not keep its date. A timeout would stand still during sleep.
  const nightEnds = Date.now() + form.dataset.seconds * 1000;
  setInterval(() => Date.now() > nightEnds && !white.value && location.replace(form.action), 2000);
}

function addDropping(input) {
  const checkSize = () => {
    const megabytes = [...input.files].reduce((sum, file) => sum + file.size, 0) / 2 ** 20;
    const limit = input.dataset.megabytes;
    input.setCustomValidity(megabytes > limit ? `That is more than ${limit} MB. Zip the file, or split it.` : "");
    input.reportValidity();
  };
  input.addEventListener("change", checkSize);
  document.addEventListener("dragover", (event) => event.preventDefault());
  document.addEventListener("drop", (event) => {
    event.preventDefault();
    input.files = event.dataTransfer.files;
    checkSize();
  });
}

document.querySelectorAll("input[list=players]").forEach(addCompletion);
document.querySelectorAll("form.night").forEach(addNightKeys);
document.querySelectorAll("input[data-megabytes]").forEach(addDropping);

// The preview of an erratum follows the reason as it is typed.
for (const shown of document.querySelectorAll("output[for=reason]")) {
  shown.form.elements.reason.addEventListener("input", ({ target }) => (shown.value = target.value));
}

// A preview no longer holds once the choices behind it are changed.
document.querySelector("form.previewed")?.addEventListener("input", (event) => {
  document.querySelector(".confirmation button")?.setAttribute("disabled", "");
  event.currentTarget.querySelector("button").classList.remove("quiet");
});

// A second key pressed while the first result is on its way must not become a second game.
for (const form of document.querySelectorAll("form[method=post]")) {
  form.addEventListener("submit", (event) => {
    if (form.ariaBusy) event.preventDefault();
    form.ariaBusy = true;
    setTimeout(() => (form.ariaBusy = null), 5000);
  });
}

// The message stays in view, and the keyboard goes to what it is about.
document.querySelector("[aria-invalid]:not(fieldset), fieldset[aria-invalid] :checked")?.focus({ preventScroll: true });
