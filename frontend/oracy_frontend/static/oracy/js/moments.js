import { data, find } from "./dom.js";

/** @import { Player } from "./player.js" */

const WORDING_KEY = "oracy-wording";

/**
 * A click on a card plays it, but for its tools, and the card that is playing is marked.
 * @param {HTMLElement} root
 * @param {Player} player
 */
export function followMoments(root, player) {
  const moments = Array.from(root.querySelectorAll(".moment"), (card) => {
    const button = find(card, ".moment-head > button", HTMLElement);
    return { card, start: Number(data(button, "start")), stop: Number(data(button, "stop")) };
  });
  /** @type {Element | undefined} */
  let chosen;
  for (const { card, start, stop } of moments) {
    card.addEventListener("click", ({ target }) => {
      if (!(target instanceof Element)) return;
      chosen = card;
      const enlarge = target.closest(".enlarge");
      if (enlarge) enlarge.ariaPressed = String(enlarge.ariaPressed === "false");
      // A learner may be selecting a word to look it up.
      else if (!target.closest("button, .moment-tools") && getSelection()?.isCollapsed) {
        player.play(start, stop);
      }
    });
  }
  player.follow((time) => {
    // Moments play with a little of what is around them, so they can overlap.
    const within = moments.filter(({ start, stop }) => start <= time && time < stop);
    const playing = within.find(({ card }) => card === chosen) ?? within[0];
    for (const { card } of moments) card.classList.toggle("playing", card === playing?.card);
  });
}

/**
 * The style sheet shows the chosen wording. This only remembers the choice.
 * @param {HTMLElement} root
 */
export function rememberWording(root) {
  try {
    const storage = localStorage;
    for (const choice of root.querySelectorAll(".wording input")) {
      if (!(choice instanceof HTMLInputElement)) continue;
      if (choice.value === storage.getItem(WORDING_KEY)) choice.checked = true;
      choice.addEventListener("change", () => storage.setItem(WORDING_KEY, choice.value));
    }
  } catch {
    // The browser keeps no site data.
  }
}
