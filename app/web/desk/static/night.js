// Club night's keys. Only Enter or a click records a result, so nothing depends on the time between keys.
"use strict";

const OCCASION = ["date", "list", "event", "round"];
const ENTRY = ["white", "black", "white-is", "black-is", "typed-result"];
const entryForm = () => document.getElementById("entry");
const morning = Date.now() + entryForm()?.dataset.seconds * 1000;

function clearEntry() {
  const { elements } = entryForm();
  for (const name of ENTRY) elements[name].value = "";
  elements.unrated.checked = false;
  for (const marked of entryForm().querySelectorAll("[aria-invalid]")) marked.removeAttribute("aria-invalid");
  document.querySelector("[data-halt]")?.setAttribute("hidden", "");
  elements.white.focus();
  elements.white.dispatchEvent(new Event("input"));
  ahead.isAnswered = isHalted;
}

function moveOn(form, from) {
  const { white, black, "typed-result": box } = form.elements;
  const missing = [white, black].find((input) => !input.value.trim());
  if (missing || from !== box) {
    const next = missing ?? (from === white ? black : box);
    next.focus();
    next.select();
  } else if (box.value.trim()) {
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

// What is typed past a question waits here, and is typed into the form once the question is settled.
const ahead = { entry: null, keys: [], isAnswered: false, isDeclined: false };
const isTypingAhead = () => Boolean(ahead.entry || ahead.keys.length);

function showAhead() {
  const box = main.querySelector("[data-halt]");
  const note = box.querySelector(".ahead") ?? box.appendChild(Object.assign(document.createElement("p"), { className: "ahead" }));
  const begun = ["white", "black", "typed-result"].map((name) => ahead.entry?.values[name]).filter(Boolean);
  const typed = begun.join(" ↵ ") + ahead.keys.map((key) => (key.length > 1 ? " ↵ " : key)).join("");
  note.textContent = typed && `Typed since, and kept until this is settled: ${typed} (Esc drops it, and ↓ leads to the answers.)`;
  box.dataset.halt = typed && "typed past";
  box.focus();
}

function typeAhead() {
  const { elements } = entryForm();
  const { entry, keys, isDeclined } = ahead;
  if (isDeclined) clearEntry();
  Object.assign(ahead, { entry: null, keys: [], isAnswered: false, isDeclined: false });
  if (entry) {
    elements[entry.at].focus();
    for (const [name, value] of Object.entries(entry.values)) elements[name].value = value;
    elements.unrated.checked = entry.isUnrated;
    elements[entry.at].dispatchEvent(new Event("input"));
  } else if (keys.length) {
    elements.white.focus();
  }
  for (const key of keys) {
    const input = document.activeElement;
    if (key.length === 1) {
      input.setRangeText(key, input.selectionStart, input.selectionEnd, "end");
      input.dispatchEvent(new Event("input"));
    } else if (key === "Enter" || input !== elements["typed-result"]) {
      input.dispatchEvent(new KeyboardEvent("keydown", { key: "Enter", bubbles: true }));
    }
  }
}

document.addEventListener("halting", () => {
  const elements = entryForm()?.elements;
  if (!elements || (isHalted && !ahead.isAnswered) || !ENTRY.some((name) => elements[name].value)) return;
  ahead.entry = {
    values: Object.fromEntries(ENTRY.map((name) => [name, elements[name].value])),
    at: ENTRY.includes(document.activeElement.name) ? document.activeElement.name : "white",
    isUnrated: elements.unrated.checked,
  };
});

document.addEventListener("halted", () => {
  ahead.isAnswered = false;
  if (isTypingAhead()) showAhead();
});

document.addEventListener("drawn", () => isHalted || !entryForm() || typeAhead());

document.addEventListener(
  "keydown",
  (event) => {
    const { key, target } = event;
    if (!isHalted || event.isComposing || event.altKey || event.ctrlKey || event.metaKey) return;
    const beginsAName = target.name?.endsWith("-rating") && !target.value && /^\p{L}$/u.test(key);
    if (!(target.hasAttribute("data-halt") || beginsAName || (ahead.isAnswered && isTypingAhead()))) return;
    if (key === "Escape") Object.assign(ahead, { entry: null, keys: [] });
    else if (key === "Backspace") ahead.keys.pop();
    else if (key.length === 1 || (isTypingAhead() && (key === "Enter" || (key === "Tab" && !event.shiftKey)))) ahead.keys.push(key);
    else return;
    event.preventDefault();
    event.stopPropagation();
    if (!ahead.isAnswered) showAhead();
  },
  { capture: true },
);

window.addEventListener("beforeunload", (event) => isTypingAhead() && event.preventDefault());

// A preview's page has no entry form. Its answer must not load a new page while something typed is waiting.
document.addEventListener(
  "submit",
  ({ target: form, submitter }) => {
    if (!form.matches(".confirmation") || !(isTypingAhead() || jobs.length)) return;
    form.dataset.live = "";
    ahead.isAnswered = true;
    ahead.isDeclined = submitter?.name === "back";
  },
  { capture: true },
);

document.addEventListener("dropping", clearEntry);

document.addEventListener("posting", ({ target, detail: body }) => {
  if (!entryForm()) return;
  for (const name of OCCASION) if (!body.has(name)) body.set(name, entryForm().elements[name].value);
  if (target.querySelector("button[name=event]")) entryForm().elements.event.value = body.get("event");
  if (body.has("white")) clearEntry();
  else if (target.closest(".entries")) entryForm().elements.white.focus({ preventScroll: true });
});

// A page left open since the last club night must not keep its date. A timeout would stand still during sleep.
setInterval(() => {
  const form = entryForm();
  if (form && Date.now() > morning && !isHalted && !isWorking && !form.elements.white.value) {
    location.replace(form.getAttribute("action"));
  }
}, 2000);

if (entryForm() && !isHalted) entryForm().elements.white.focus();
