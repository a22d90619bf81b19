// The bulletin's copy buttons. Without this file they stay hidden, and the downloads serve.
"use strict";

for (const form of document.querySelectorAll(".copying")) {
  form.hidden = false;
  for (const button of form.querySelectorAll("button")) {
    button.addEventListener("click", () => {
      // navigator.clipboard would parse the email under this page's policy, which forbids its inline styles.
      const fill = (event) => {
        event.clipboardData.setData("text/plain", button.dataset.text);
        if (button.dataset.html) event.clipboardData.setData("text/html", button.dataset.html);
        event.preventDefault();
      };
      document.addEventListener("copy", fill);
      const copied = document.execCommand("copy");
      document.removeEventListener("copy", fill);
      form.querySelector("output").value = copied ? "Copied. Paste it into your message." : "The browser did not allow it. Download it instead.";
    });
  }
}
