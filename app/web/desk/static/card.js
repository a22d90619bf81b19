// Enter in a card's box goes to the next box, so that a habit does not send half a card.
"use strict";

document.querySelector(".match-card").addEventListener("keydown", (event) => {
  if (event.key !== "Enter" || !event.target.matches("input")) return;
  event.preventDefault();
  const boxes = [...event.currentTarget.querySelectorAll("input[type=text], input[type=date], input:checked, button")];
  const onward = boxes.slice(boxes.indexOf(event.target) + 1);
  onward.find((box) => box.type !== "radio")?.focus();
});

// The colours alternate from the first board, except on boards that have their result.
const colours = [...document.querySelectorAll(".match-card select")];
colours[0].addEventListener("change", () => {
  const inTurn = colours[0].value === "black" ? ["black", "white"] : ["white", "black"];
  colours.forEach((select, place) => {
    if (select.closest("li").querySelector("[value='']:checked[type=radio]")) select.value = inTurn[place % 2];
  });
});
