// The keys of a round's boards, and the little menus. A key that stores at once begins no other result's spelling.
"use strict";

const RESULT_OF_KEY = { ArrowLeft: ".left", "=": ".draw", ArrowRight: ".right" };

// The box that a one-key result has just moved to. An Enter from habit there would skip its board.
let reachedByKey = null;

function moveToBoard(box, step) {
  const boxes = [...document.querySelectorAll(".boards .typed")];
  boxes[boxes.indexOf(box) + step]?.focus();
}

function closeMenus(but) {
  for (const menu of document.querySelectorAll(".menu[open]")) menu.open = menu === but;
}

document.addEventListener("keydown", (event) => {
  const { target: box, key } = event;
  if (key === "Escape") closeMenus();
  if (!box.matches(".boards input") || event.altKey || event.ctrlKey || event.metaKey || event.isComposing) return;
  const hasJustMoved = box === reachedByKey;
  reachedByKey = null;
  if (key === "Enter" && hasJustMoved && !box.value) return event.preventDefault();
  if (key === "Enter") {
    // Enter leads down, as in a spreadsheet. Otherwise a column of results would all go to the first board.
    if (box.matches(".typed") && box.value.trim()) box.form.requestSubmit();
    if (box.matches(".typed")) moveToBoard(box, 1);
    else box.form.elements.typed.focus();
  } else if (!box.matches(".typed")) {
    return;
  } else if (key === "ArrowDown" || key === "ArrowUp") {
    moveToBoard(box, key === "ArrowDown" ? 1 : -1);
  } else if (RESULT_OF_KEY[key] && !box.value) {
    if (!event.repeat) {
      box.form.requestSubmit(box.form.querySelector(RESULT_OF_KEY[key]));
      moveToBoard(box, 1);
      reachedByKey = document.activeElement;
    }
  } else {
    return;
  }
  event.preventDefault();
});

document.addEventListener("click", ({ target }) => {
  closeMenus(target.closest("summary")?.parentElement);
  if (!target.closest("a")) target.closest(".toast > div")?.remove();
});

document.addEventListener("posting", ({ target: form }) => {
  const sent = form.closest("[data-halt]") ? main : form;
  for (const box of sent.querySelectorAll("[data-once]")) box.value = "";
});

document.addEventListener("dropping", () => main.querySelectorAll("[data-once]").forEach((box) => (box.value = "")));
