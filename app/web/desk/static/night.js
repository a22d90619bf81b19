// Club night's keys. Only Enter or a click records a result, so nothing depends on the time between keys.
"use strict";

const OCCASION = ["date", "list", "event", "round"];
const RESULT_WORDS = ["white", "black", "draw", "bye"];
const entryForm = () => document.getElementById("entry");
let lastEntry = Date.now();

function clearEntry() {
  const { elements } = entryForm();
  for (const name of ["white", "black", "white-is", "black-is", "typed-result"]) elements[name].value = "";
  elements.unrated.checked = false;
  for (const marked of entryForm().querySelectorAll("[aria-invalid]")) marked.removeAttribute("aria-invalid");
  document.querySelector("[data-halt]")?.setAttribute("hidden", "");
  elements.white.focus();
  elements.white.dispatchEvent(new Event("input"));
  lastEntry = Date.now();
}

// Letters in the result's box that begin a name are a correction of Black's. One letter alone is a result.
function handToBlack(box, { isFinished }) {
  const parts = wordsOf(box.value);
  const mayBecomeAResult = !isFinished && RESULT_WORDS.some((word) => word.startsWith(parts[0]));
  if (!/^\s*\p{L}.*\p{L}/u.test(box.value) || mayBecomeAResult) return false;
  if (!offeredPlayers().some((player) => beginsWordsOf(player, parts))) return false;
  const { black } = box.form.elements;
  [black.value, box.value] = [box.value, ""];
  black.focus();
  black.dispatchEvent(new Event("input"));
  return true;
}

function moveOn(form, from) {
  const { white, black, "typed-result": box } = form.elements;
  const missing = [white, black].find((input) => !input.value.trim());
  if (missing || from !== box) {
    const next = missing ?? (from === white ? black : box);
    next.focus();
    next.select();
  } else if (box.value.trim() && !handToBlack(box, { isFinished: true })) {
    form.requestSubmit();
  }
}

// What Alt+U undoes is settled in its turn, after the entries before it have been answered.
function undo() {
  const { white, black } = entryForm().elements;
  if (!isHalted && (white.value || black.value)) return clearEntry();
  const job = () => {
    if (isHalted) return main.querySelector("[data-drop]") && drop();
    const button = document.querySelector("[data-undo]");
    return button && posting(button.form, button)();
  };
  enqueue(job, { settles: isHalted });
}

document.addEventListener("keydown", (event) => {
  const form = entryForm();
  if (!form || event.isComposing || event.ctrlKey || event.metaKey) return;
  if (event.altKey && event.code === "KeyU") {
    event.preventDefault();
    if (!event.repeat) undo();
  } else if (event.key === "Enter" && event.target.form === form && event.target.matches("input, select")) {
    event.preventDefault();
    if (!event.repeat) moveOn(form, event.target);
  }
});

document.addEventListener("input", ({ target, isComposing }) => {
  if (target.id === "typed-result" && !isComposing) handToBlack(target, { isFinished: false });
});

document.addEventListener("dropping", clearEntry);

document.addEventListener("posting", ({ target, detail: body }) => {
  if (!entryForm()) return;
  for (const name of OCCASION) if (!body.has(name)) body.set(name, entryForm().elements[name].value);
  if (body.has("white")) clearEntry();
  else if (target.closest(".entries")) entryForm().elements.white.focus({ preventScroll: true });
});

// A page left open since the last club night must not keep its date. A timeout would stand still during sleep.
setInterval(() => {
  const form = entryForm();
  if (form && Date.now() > lastEntry + form.dataset.seconds * 1000 && !form.elements.white.value) {
    location.replace(form.getAttribute("action"));
  }
}, 2000);

if (entryForm() && !isHalted) entryForm().elements.white.focus();
