// Forms marked `data-live` are sent without leaving the page, one after another, so that no key and no click is lost
// while an answer is on its way. Every form also works without this file.
"use strict";

const SECONDS_BETWEEN_REFRESHES = 4;
const main = document.querySelector("main");
const pageOf = (root) => root.querySelector("[data-page]")?.dataset.page;
const ownPage = pageOf(main);
const jobs = [];
let isWorking = false;
// A refusal or a question is showing. What was entered after it waits until it is settled.
let isHalted = Boolean(main.querySelector("[data-halt]"));

// `settles` marks a job that may answer the question on show.
function enqueue(run, { settles = true } = {}) {
  if (isHalted && settles) jobs.unshift({ run, mayPass: true });
  else jobs.push({ run, mayPass: !settles });
  work();
}

async function work() {
  if (isWorking) return;
  isWorking = true;
  main.ariaBusy = true;
  while (jobs.length && (!isHalted || jobs[0].mayPass)) await jobs.shift().run();
  isWorking = false;
  main.ariaBusy = null;
  const note = main.querySelector(".waiting") ?? Object.assign(document.createElement("p"), { className: "waiting" });
  note.textContent = `Entered since, and waiting until this is settled: ${jobs.length}.`;
  if (jobs.length) main.querySelector("[data-halt]")?.append(note);
}

async function show(response, { unlessAt } = {}) {
  const page = new DOMParser().parseFromString(await response.text(), "text/html");
  const fresh = page.querySelector("main");
  if (unlessAt && fresh.querySelector("[data-refresh]")?.dataset.refresh === unlessAt) return;
  const isSamePage = pageOf(fresh) === (pageOf(main) ?? ownPage);
  if (response.redirected && !isSamePage && !jobs.length) return location.assign(response.url);
  const wasHalted = isHalted;
  if (!response.ok || !isSamePage) document.dispatchEvent(new Event("halting"));
  isHalted = !response.ok || !isSamePage;
  if (isHalted) main.replaceChildren(...fresh.childNodes);
  else patch(main, fresh);
  document.dispatchEvent(new Event("drawn"));
  if (isHalted) return halt();
  // A kept field is not drawn again, so it would stay marked.
  for (const marked of main.querySelectorAll("[aria-invalid]")) marked.removeAttribute("aria-invalid");
  if (wasHalted && document.activeElement === document.body) main.querySelector("[data-resume]")?.focus();
  const address = new URL(response.url);
  address.searchParams.delete("done");
  history.replaceState(null, "", address);
}

// The keyboard goes where keys that were meant for the next entry can do no harm.
function halt() {
  const box = main.querySelector("[data-halt], [role=alert], .box") ?? main;
  box.tabIndex = -1;
  box.dataset.halt = "";
  (box.querySelector("[autofocus]") ?? box).focus();
  box.scrollIntoView({ block: "nearest" });
  document.dispatchEvent(new Event("halted"));
}

async function load(address, options) {
  for (;;) {
    try {
      return await show(await fetch(address, options));
    } catch {
      await wishToTryAgain();
    }
  }
}

function wishToTryAgain() {
  const dialog = document.createElement("dialog");
  const text = "The desk does not answer, so this is not stored yet. Start the desk again, and then:";
  const button = Object.assign(document.createElement("button"), { textContent: "Try again" });
  dialog.append(Object.assign(document.createElement("p"), { textContent: text }), button);
  button.addEventListener("click", () => dialog.close());
  main.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.remove())));
}

// Gives up the entry that a question is about.
function drop() {
  const address = main.querySelector("[data-drop]").href;
  document.dispatchEvent(new Event("dropping"));
  return load(address);
}

// Reads the form at once, and gives the job that sends it.
function posting(form, submitter) {
  const body = new URLSearchParams(new FormData(form));
  // Safari before 16.4 ignores a button that is given to FormData.
  if (submitter?.name) body.append(submitter.name, submitter.value);
  body.set("once", crypto.getRandomValues(new Uint32Array(4)).join());
  form.dispatchEvent(new CustomEvent("posting", { bubbles: true, detail: body }));
  const address = submitter?.getAttribute("formaction") ?? form.getAttribute("action");
  return () => load(address, { method: "POST", body });
}

document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href]:not([target])");
  if (link?.hasAttribute("data-drop")) {
    event.preventDefault();
    enqueue(() => isHalted && drop());
  } else if (link && isWorking && !event.ctrlKey && !event.metaKey) {
    event.preventDefault();
    enqueue(() => setTimeout(() => location.assign(link.href)));
  } else if (event.detail > 1 && event.target.closest("[data-live] button")) {
    // By the second half of a double click, the button may mean the opposite.
    event.preventDefault();
  }
});

document.addEventListener("submit", (event) => {
  const { target: form, submitter } = event;
  if (form.method !== "post") return;
  if (form.hasAttribute("data-live")) {
    event.preventDefault();
    enqueue(posting(form, submitter));
  } else if (isWorking) {
    event.preventDefault();
    enqueue(() => setTimeout(() => form.requestSubmit(submitter)));
  } else if (form.ariaBusy) {
    event.preventDefault();
  } else {
    // A second press, while the first is on its way, would only abandon it.
    form.ariaBusy = true;
    setTimeout(() => (form.ariaBusy = null), 5000);
  }
});

// Tab leaves a question for its first answer, or for the field at fault. Other keys only draw the eye to it.
document.addEventListener("keydown", (event) => {
  const box = event.target;
  if (!box.hasAttribute("data-halt") || event.altKey || event.ctrlKey || event.metaKey) return;
  if (event.key === "ArrowDown" || (event.key === "Tab" && !event.shiftKey)) {
    event.preventDefault();
    if (event.key === "Tab" && box.dataset.halt === "typed past") return;
    (box.querySelector("button") ?? main.querySelector("[aria-invalid]") ?? main.querySelector("button"))?.focus();
  } else if (event.key.length === 1) {
    box.dataset.halt = "typed past";
  }
});

window.addEventListener("beforeunload", (event) => jobs.length && event.preventDefault());

// Phones in the hall, another tab or the command line may have changed what the page shows. `data-refresh` holds the
// ledger's version.
function refresh() {
  const page = main.querySelector("[data-refresh]");
  if (!page || isWorking || isHalted || document.hidden) return;
  enqueue(async () => {
    const response = await fetch(location.href).catch(() => null);
    document.body.classList.toggle("offline", !response?.ok);
    if (response?.ok) await show(response, { unlessAt: page.dataset.refresh });
  });
}

setInterval(refresh, SECONDS_BETWEEN_REFRESHES * 1000);
if (isHalted) halt();
