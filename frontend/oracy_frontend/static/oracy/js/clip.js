import { data, find } from "./dom.js";
import { Player } from "./player.js";

/** One button that plays a stretch of a recording from its start, or stops it. */
export class Clip extends HTMLElement {
  #player = new Player(this);
  #button = find(this, "button", HTMLButtonElement);

  static pauseAll() {
    for (const clip of document.querySelectorAll("oracy-clip")) if (clip instanceof Clip) clip.#player.pause();
  }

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

  get #span() {
    return { from: Number(data(this, "from")), to: Number(data(this, "to")) };
  }

  #toggle() {
    const wasPaused = this.#player.media?.paused;
    Clip.pauseAll();
    const { from, to } = this.#span;
    if (wasPaused) this.#player.play(from, to);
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
