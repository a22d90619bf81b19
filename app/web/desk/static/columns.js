// An import's preview. Every form on it also works without this file.
"use strict";

const PARTNER = { white: "black", black: "white", player1: "player2", player2: "player1", winner: "loser", loser: "winner" };

// The games under the column chooser follow each choice.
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

// Back after an import must ask the desk again, since the browser's copy of the preview says that nothing is done yet.
document.querySelector("form.confirmation")?.addEventListener("submit", ({ target }) => {
  const address = `${location.pathname}?kind=${target.elements.kind?.value ?? "games"}`;
  history.replaceState(null, "", address);
  addEventListener("pageshow", () => location.replace(address));
});
