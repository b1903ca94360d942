/** htmx brings the mistakes and the preview. This plays the preview, and guards what was typed. */

import { data, find } from "./dom.js";
import { Player } from "./player.js";

const editor = find(document, "#editor", HTMLFormElement);
const fields = find(editor, "#fields", HTMLElement);
const preview = find(editor, "#preview", HTMLElement);
const player = new Player(preview);

preview.addEventListener("click", ({ target }) => {
  const card = target instanceof Element ? target.closest(".moment") : null;
  if (!card) return;
  const button = find(card, "[data-start]", HTMLElement);
  player.play(Number(data(button, "start")), Number(data(button, "stop")));
  if (player.media instanceof HTMLVideoElement) player.media.scrollIntoView({ block: "nearest" });
});

preview.addEventListener("htmx:afterOnLoad", () => {
  if (preview.querySelector(".untried")) player.pause();
  for (const input of fields.querySelectorAll("[aria-describedby]")) {
    const problem = input.closest(".field")?.querySelector(".field-error");
    input.ariaInvalid = problem ? "true" : null;
  }
});

fields.addEventListener("input", () => editor.toggleAttribute("data-unsaved", true));
editor.addEventListener("submit", () => editor.removeAttribute("data-unsaved"));
addEventListener("beforeunload", (event) => {
  if (editor.hasAttribute("data-unsaved")) event.preventDefault();
});
