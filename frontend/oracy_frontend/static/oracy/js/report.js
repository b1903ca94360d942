import { data } from "./dom.js";
import { Player } from "./player.js";
import { showTimeline } from "./timeline.js";
import { Transcript } from "./transcript.js";

/** Makes the player, the moments, the transcript and the timeline move together. */
export class Report extends HTMLElement {
  #player = new Player(this);
  #modelVoice = new Audio();

  get player() {
    return this.#player;
  }

  connectedCallback() {
    this.addEventListener("click", (event) => this.#playClicked(event));
    this.#followMoments();
    this.addEventListener("play", () => this.#hushModel(), true);
    const marked = this.querySelector(".transcript-lines.marked");
    if (marked instanceof HTMLElement) new Transcript(marked, this.#player);
    const heard = this.querySelector(".transcript-lines.heard");
    if (heard instanceof HTMLElement) this.#offerCaptions(new Transcript(heard, this.#player));
    const chart = this.querySelector(".chart");
    if (chart instanceof HTMLElement) {
      // Plotly is large, so the rest of the report is painted first.
      requestAnimationFrame(() => setTimeout(() => showTimeline(chart, this.#player)));
    }
  }

  /** @param {MouseEvent} event */
  #playClicked({ target }) {
    const source = target instanceof Element ? target.closest("[data-start], [data-sound]") : null;
    if (!(source instanceof HTMLElement)) return;
    const { sound, start, stop } = source.dataset;
    if (sound) this.#playModel(sound);
    else this.#player.play(Number(start), Number(stop ?? Infinity));
  }

  /** @param {string} url */
  #playModel(url) {
    this.#player.pause();
    this.#modelVoice.src = url;
    // Another click interrupts `play`.
    this.#modelVoice.play().catch(() => {});
  }

  #hushModel() {
    // The `play` event comes late, perhaps after the model was asked for and paused the player.
    if (!this.#player.media?.paused) this.#modelVoice.pause();
  }

  #followMoments() {
    const buttons = /** @type {NodeListOf<HTMLElement>} */ (this.querySelectorAll(".moment > .play-time"));
    const moments = Array.from(buttons, (button) => ({
      card: button.parentElement,
      start: Number(data(button, "start")),
      stop: Number(data(button, "stop")),
    }));
    this.#player.follow((time) => {
      for (const { card, start, stop } of moments) {
        card?.classList.toggle("playing", start <= time && time < stop);
      }
    });
  }

  /** @param {Transcript} transcript */
  #offerCaptions(transcript) {
    const offer = () => {
      const video = this.#player.media;
      if (!(video instanceof HTMLVideoElement)) return;
      if (video.dataset["captioned"]) return;
      video.dataset["captioned"] = "true";
      const track = video.addTextTrack("captions", data(video, "captionsLabel"), "en");
      transcript.fillCaptions(track);
      track.mode = "showing";
    };
    offer();
    this.addEventListener("loadedmetadata", offer, true);
  }
}

customElements.define("oracy-report", Report);
