/** What the forms that send a recording share. Their texts are `data-` attributes of `form`. */

import { data, find } from "./dom.js";

/**
 * Show the parts whose `data-shown-in` names `step`, and the problem if there is one.
 * @param {HTMLElement} form
 * @param {string} step
 * @param {string} [problem]
 */
export function showStep(form, step, problem = "") {
  for (const part of form.querySelectorAll("[data-shown-in]")) {
    part.toggleAttribute("hidden", !part.matches(`[data-shown-in~="${step}"]`));
  }
  const alert = find(form, '[role="alert"]', HTMLElement);
  alert.hidden = !problem;
  find(alert, "span", HTMLElement).textContent = problem;
}

/**
 * @param {HTMLElement} form
 * @param {string} message The name of one of its texts.
 */
export function say(form, message) {
  const status = find(form, '[role="status"]', HTMLElement);
  if (status.textContent !== data(form, message)) status.textContent = data(form, message);
}

/**
 * @param {HTMLElement} form
 * @param {File} file
 */
export function sizeProblem(form, file) {
  if (file.size === 0) return data(form, "empty");
  return file.size > Number(data(form, "maxBytes")) ? data(form, "tooBig") : undefined;
}
