// The games under the column chooser follow each choice. Without this file, "Preview again" shows them.
"use strict";

const PARTNER = { white: "black", black: "white", player1: "player2", player2: "player1", winner: "loser", loser: "winner" };

for (const chooser of document.querySelectorAll(".chooser")) {
  let latest = 0;
  chooser.addEventListener("change", async ({ target }) => {
    const others = [...chooser.querySelectorAll("select")].filter((other) => other !== target);
    // Calling one player White makes the other Black. Winner may also stand beside both players.
    const players = others.filter((other) => other.value in PARTNER);
    if (target.value in PARTNER && players.length === 1) players[0].value = PARTNER[target.value];
    // A choice moves from the column that had it.
    for (const other of others) {
      if (other.value === target.value) other.value = "-";
    }
    const asked = ++latest;
    const body = new URLSearchParams(new FormData(target.form));
    const answer = await fetch(chooser.dataset.outcome, { method: "POST", body }).catch(() => null);
    const html = answer?.ok ? await answer.text() : "";
    if (asked === latest) chooser.querySelector(".outcome").innerHTML = html;
  });
}
