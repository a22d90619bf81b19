// Pages that refresh themselves, and forms that say what became of them. Everything also works without this file.
"use strict";

const SECONDS_BETWEEN_LOOKS = 5;
const SECONDS_TO_WAIT = 15;
const SECONDS_BEFORE_A_RETRY = 0.5;

const notice = document.getElementById("connection");
// The page holds the sentences, so that they are in its language.
const sentences = notice.dataset;
let tag = "";
let drawn = document.getElementById("page").innerHTML;
let sends = 0;
let unanswered = 0;
let queue = Promise.resolve();
const notices = { form: "", page: "" };
let lastTouch = 0;

// What is said of a form stays until the next tap, however the page changes, but is red only until the hall answers.
function tell(text, about = "page") {
  notices[about] = text;
  notice.classList.toggle("calm", !text && !notices.page);
  notice.textContent = (notices.form.includes(notices.page) ? notices.form : `${notices.form} ${notices.page}`).trim();
  notice.hidden = !notice.textContent;
}

// Whatever a phone sends may be sent twice, and counts once.
async function ask(address, options) {
  try {
    return await askOnce(address, options);
  } catch (error) {
    if (error.name === "AbortError") throw error;
    await new Promise((resolve) => setTimeout(resolve, SECONDS_BEFORE_A_RETRY * 1000));
    return askOnce(address, options);
  }
}

async function askOnce(address, options) {
  const patience = new AbortController();
  const timer = setTimeout(() => patience.abort(), SECONDS_TO_WAIT * 1000);
  try {
    const response = await fetch(address, { ...options, cache: "no-store", signal: patience.signal });
    return { response, page: new DOMParser().parseFromString(await response.text(), "text/html") };
  } finally {
    clearTimeout(timer);
  }
}

// What is unfolded or ticked stays so, and what the fresh page unfolds is opened.
function redraw(fresh) {
  drawn = fresh.innerHTML;
  const unfolded = [...fresh.querySelectorAll("details[id][open]")].map((details) => details.id);
  patch(document.getElementById("page"), fresh);
  for (const id of unfolded) document.getElementById(id).open = true;
}

async function refresh() {
  if (!document.querySelector("[data-live]") || document.hidden || unanswered) return;
  const sendsBefore = sends;
  try {
    const { response, page } = await ask(location.href, { headers: tag ? { "If-None-Match": tag } : {} });
    if (sends !== sendsBefore) return;
    if (response.status === 404) return tell(sentences.codeIsOld);
    if (!response.ok && response.status !== 304) return tell(sentences.busy);
    if (notices.form === sentences.noAnswer) notices.form = sentences.inTouchAgain;
    tell("");
    // Nothing moves under a finger. The next look brings it.
    if (response.status === 304 || Date.now() - lastTouch < 1000) return;
    if (response.redirected) return location.replace(response.url);
    tag = response.headers.get("ETag");
    const fresh = page.getElementById("page");
    if (fresh.innerHTML === drawn) return;
    redraw(fresh);
  } catch {
    tell(sentences.noConnection);
  }
}

async function send(form, address, body) {
  const { response, page } = await ask(address, { method: "POST", body });
  if (!response.ok && response.status !== 409) {
    // A redirect follows only what was stored, whatever then became of the page.
    if (response.redirected) return location.assign(response.url);
    const cause = response.status === 404 ? sentences.codeIsOld : page.querySelector("#failure, p")?.textContent;
    return tell(`${sentences.notSent} ${cause ?? ""}`, "form");
  }
  tell("");
  const isSamePage = response.redirected && new URL(response.url).pathname === location.pathname;
  tag = "";
  if (isSamePage) {
    // The form outlives the redrawing, and must not offer what was just sent.
    form.reset();
    history.replaceState(null, "", response.url);
    return redraw(page.getElementById("page"));
  }
  if (response.redirected) return location.assign(response.url);
  document.querySelector("main").replaceWith(page.querySelector("main"));
  scrollTo(0, 0);
}

// Taps are sent in their order, and none is dropped while another is on its way.
document.addEventListener("submit", (event) => {
  const { target: form, submitter: button } = event;
  if (form.method !== "post" || !button) return;
  event.preventDefault();
  if (button.hasAttribute("aria-busy")) return;
  button.setAttribute("aria-busy", "true");
  const body = new URLSearchParams(new FormData(form));
  if (button.name) body.set(button.name, button.value);
  sends += 1;
  unanswered += 1;
  queue = queue
    .then(() => send(form, button.getAttribute("formaction") ?? form.action, body))
    .catch(() => tell(sentences.noAnswer, "form"))
    .then(() => {
      button.removeAttribute("aria-busy");
      unanswered -= 1;
    });
});

// By the second half of a double tap, another button may lie under the finger.
document.addEventListener("click", (event) => event.detail > 1 && event.target.closest("button") && event.preventDefault());
document.addEventListener("pointerdown", () => (lastTouch = Date.now()));
document.addEventListener("visibilitychange", refresh);
document.addEventListener("click", () => unanswered || tell("", "form"));

(function keepLooking() {
  setTimeout(() => refresh().then(keepLooking), SECONDS_BETWEEN_LOOKS * 1000);
})();
