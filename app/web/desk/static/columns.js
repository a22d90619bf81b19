// The games under the column chooser follow each choice. Without this file, "Preview again" shows them.
"use strict";

for (const chooser of document.querySelectorAll(".chooser")) {
  let latest = 0;
  chooser.addEventListener("change", async ({ target }) => {
    // A choice moves from the column that had it.
    for (const other of chooser.querySelectorAll("select")) {
      if (other !== target && other.value === target.value) other.value = "-";
    }
    const asked = ++latest;
    const body = new URLSearchParams(new FormData(target.form));
    const answer = await fetch(chooser.dataset.outcome, { method: "POST", body }).catch(() => null);
    const html = answer?.ok ? await answer.text() : "";
    if (asked === latest) chooser.querySelector(".outcome").innerHTML = html;
  });
}
