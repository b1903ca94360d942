import { data } from "./dom.js";
import { followMoments, rememberWording } from "./moments.js";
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
    followMoments(this, this.#player);
    rememberWording(this);
    this.addEventListener("play", (event) => this.#hushOthers(event), true);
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
    this.#pauseAllBut(this.#modelVoice);
    this.#modelVoice.src = url;
    // Another click interrupts `play`.
    this.#modelVoice.play().catch(() => {});
  }

  /** @param {Event} event */
  #hushOthers({ target }) {
    // The `play` event comes late, perhaps after something else was asked for and paused this.
    if (target instanceof HTMLMediaElement && !target.paused) this.#pauseAllBut(target);
  }

  /** @param {HTMLMediaElement} playing */
  #pauseAllBut(playing) {
    for (const media of [this.#modelVoice, ...this.querySelectorAll("video, audio")]) {
      // A camera's preview goes on.
      if (media instanceof HTMLMediaElement && media !== playing && !media.srcObject) media.pause();
    }
  }

  /** @param {Transcript} transcript */
  #offerCaptions(transcript) {
    const offer = () => {
      const media = this.#player.media;
      if (!media || media.dataset["captioned"]) return;
      media.dataset["captioned"] = "true";
      const track = media.addTextTrack("captions", data(media, "captionsLabel"), "en");
      transcript.fillCaptions(track);
      track.mode = "showing";
      // Browsers draw no captions for sound alone.
      track.addEventListener("cuechange", () => {
        const cue = /** @type {VTTCue | undefined} */ (track.activeCues?.[0]);
        this.querySelector(".player-caption")?.replaceChildren(...(cue ? [cue.getCueAsHTML()] : []));
      });
    };
    offer();
    this.addEventListener("loadedmetadata", offer, true);
  }
}

customElements.define("oracy-report", Report);
