/** Small comforts on every served page. Each page works without them. */

import { matchesName } from "./names.js";

const openMenus = () => document.querySelectorAll(".masthead details[open]");

/** @param {Element} button */
function togglePassword(button) {
  const input = document.getElementById(button.getAttribute("aria-controls") ?? "");
  const show = button.getAttribute("aria-pressed") === "false";
  button.setAttribute("aria-pressed", String(show));
  input?.setAttribute("type", show ? "text" : "password");
}

/** @param {HTMLInputElement} search */
function filterChoices(search) {
  for (const choice of search.closest("fieldset")?.querySelectorAll("label") ?? []) {
    choice.hidden = !matchesName(choice.textContent, search.value);
  }
}

document.addEventListener("click", ({ target }) => {
  if (!(target instanceof Element)) return;
  for (const menu of openMenus()) if (!menu.contains(target)) menu.removeAttribute("open");
  const reveal = target.closest(".reveal");
  if (reveal) togglePassword(reveal);
});

document.addEventListener("keydown", ({ key }) => {
  if (key !== "Escape") return;
  for (const menu of openMenus()) {
    menu.removeAttribute("open");
    menu.querySelector("summary")?.focus();
  }
});

for (const search of document.querySelectorAll("[data-filters-choices]")) {
  if (!(search instanceof HTMLInputElement)) continue;
  search.addEventListener("input", () => filterChoices(search));
  search.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
}

// A double click would add a person or set a task twice.
const DOUBLE_CLICK_MS = 2000;
let submittedAt = -Infinity;
document.addEventListener("submit", (event) => {
  if (event.timeStamp - submittedAt < DOUBLE_CLICK_MS) event.preventDefault();
  else submittedAt = event.timeStamp;
});

// A page that shows a password answers a POST, which a reload must not send again.
const reloadAs = document.querySelector("[data-reload-as]")?.getAttribute("data-reload-as");
if (reloadAs) history.replaceState(null, "", reloadAs);

const timeZone = document.querySelector('select[name="time_zone"]');
if (timeZone instanceof HTMLSelectElement && !timeZone.value) {
  const here = Intl.DateTimeFormat().resolvedOptions().timeZone;
  for (const option of timeZone.options) option.selected = option.value === here;
}

const mistake = document.querySelector('[aria-invalid="true"]');
if (mistake instanceof HTMLElement) mistake.focus();
