// Dropping a file, previews and marked fields. Every form also works without this file.
"use strict";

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

document.querySelectorAll("input[data-megabytes]").forEach(addDropping);

// The preview of an erratum follows the reason as it is typed.
for (const shown of document.querySelectorAll("output[for=reason]")) {
  const { reason, "publish-reason": tick } = shown.form.elements;
  for (const control of [reason, tick]) control.addEventListener("input", () => (shown.value = tick.checked ? reason.value : ""));
}

// A preview no longer holds once the choices behind it are changed.
document.querySelector("form.previewed")?.addEventListener("input", (event) => {
  document.querySelector(".confirmation button")?.setAttribute("disabled", "");
  event.currentTarget.classList.add("changed");
  event.currentTarget.querySelector(":scope > button.quiet, .actions:last-child button").classList.remove("quiet");
});

const printButton = document.querySelector(".poster + .actions #print");
printButton?.removeAttribute("hidden");
printButton?.addEventListener("click", () => print());

// The message stays in view, and the keyboard goes to what it is about.
document.querySelector("[aria-invalid]:not(fieldset), fieldset[aria-invalid] :checked")?.focus({ preventScroll: true });
