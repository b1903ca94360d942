import { data, find } from "./dom.js";
import { Player } from "./player.js";

/** One button that plays a stretch of a recording from its start, or stops it. */
export class Clip extends HTMLElement {
  #player = new Player(this);
  #button = find(this, "button", HTMLButtonElement);

  connectedCallback() {
    this.#button.addEventListener("click", () => this.#toggle());
    this.#player.follow((time) => this.#show(time));
  }

  /** @param {File} file */
  load(file) {
    const media = find(this, "video, audio", HTMLMediaElement);
    URL.revokeObjectURL(media.src);
    media.src = URL.createObjectURL(file);
  }

  pause() {
    this.#player.pause();
  }

  get #span() {
    return { from: Number(data(this, "from")), to: Number(data(this, "to")) };
  }

  #toggle() {
    if (!this.#player.media?.paused) return this.pause();
    for (const other of document.querySelectorAll("oracy-clip")) /** @type {Clip} */ (other).pause();
    const { from, to } = this.#span;
    this.#player.play(from, to);
  }

  /** @param {number} time */
  #show(time) {
    const { from, to } = this.#span;
    const isPlaying = !this.#player.media?.paused;
    this.#button.setAttribute("aria-pressed", String(isPlaying));
    find(this, "progress", HTMLProgressElement).value = isPlaying ? (time - from) / (to - from) : 0;
  }
}

customElements.define("oracy-clip", Clip);
