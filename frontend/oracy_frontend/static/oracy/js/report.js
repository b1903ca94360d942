import { data } from "./dom.js";
import { Player } from "./player.js";
import { showTimeline } from "./timeline.js";
import { Transcript } from "./transcript.js";

/** Makes the player, the moments, the transcript and the timeline move together. */
class Report extends HTMLElement {
  #player = new Player(this);

  connectedCallback() {
    this.addEventListener("click", (event) => this.#playClicked(event));
    this.#followMoments();
    const lines = this.querySelector(".transcript-lines");
    if (lines instanceof HTMLElement) this.#offerCaptions(new Transcript(lines, this.#player));
    const chart = this.querySelector(".chart");
    if (chart instanceof HTMLElement) {
      // Plotly is large, so the rest of the report is painted first.
      requestAnimationFrame(() => setTimeout(() => showTimeline(chart, this.#player)));
    }
  }

  /** @param {MouseEvent} event */
  #playClicked({ target }) {
    const source = target instanceof Element ? target.closest("[data-start]") : null;
    if (!(source instanceof HTMLElement)) return;
    this.#player.play(Number(data(source, "start")), Number(source.dataset["stop"] ?? Infinity));
  }

  #followMoments() {
    const buttons = /** @type {NodeListOf<HTMLElement>} */ (this.querySelectorAll(".moment button"));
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
