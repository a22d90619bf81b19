// While the hall is open, the menu of every page counts the reports that wait. Nothing else on the page is touched.
"use strict";

(() => {
  const SECONDS_BETWEEN_COUNTS = 5;
  const link = document.querySelector('nav a[href="/hall"]');

  async function count() {
    const response = document.hidden ? null : await fetch("/hall/waiting").catch(() => null);
    if (!response?.ok) return;
    const { waiting } = await response.json();
    link.textContent = waiting ? `Hall (${waiting})` : "Hall";
  }

  count();
  setInterval(count, SECONDS_BETWEEN_COUNTS * 1000);
  document.addEventListener("drawn", count);

  // By the second half of a double click, the next report's buttons may have moved under the pointer.
  document.addEventListener("click", (event) => {
    if (event.detail > 1 && event.target.closest("#reports button")) event.preventDefault();
  });
})();
