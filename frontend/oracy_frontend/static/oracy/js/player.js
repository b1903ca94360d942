/** The video or audio of a report. The element may arrive later, with the playback copy. */
export class Player {
  #root;
  #stopAt = Infinity;
  #seekingForUs = false;
  #frame = 0;
  /** @type {((time: number) => void)[]} */
  #followers = [];

  /** @param {HTMLElement} root */
  constructor(root) {
    this.#root = root;
    // Media events do not bubble, but they can be caught on their way down.
    for (const name of ["timeupdate", "play", "pause"]) {
      root.addEventListener(name, () => this.#tick(), true);
    }
    root.addEventListener("seeking", () => this.#noteSeek(), true);
    root.addEventListener("error", () => this.#showFault(), true);
    this.#showFault();
  }

  get media() {
    return /** @type {HTMLMediaElement | null} */ (this.#root.querySelector(".player :is(video, audio)"));
  }

  get time() {
    return this.media?.currentTime ?? 0;
  }

  pause() {
    this.media?.pause();
  }

  /** @param {(time: number) => void} follower Called as the time changes. */
  follow(follower) {
    this.#followers.push(follower);
  }

  /**
   * @param {number} start
   * @param {number} [end] Where to stop by itself.
   */
  play(start, end = Infinity) {
    this.seek(start);
    this.#stopAt = end;
    // A pause or another click interrupts `play`, and a real fault raises an `error` event.
    this.media?.play().catch(() => {});
  }

  /** @param {number} time */
  seek(time) {
    const media = this.media;
    this.#stopAt = Infinity;
    if (media) {
      this.#seekingForUs = true;
      media.currentTime = time;
    }
    for (const follower of this.#followers) follower(time);
  }

  #showFault() {
    this.#root.querySelector("[data-fault]")?.toggleAttribute("hidden", !this.media?.error);
  }

  /** Someone who drags the player's own slider has left the stretch that was playing. */
  #noteSeek() {
    if (!this.#seekingForUs) this.#stopAt = Infinity;
    this.#seekingForUs = false;
  }

  #tick() {
    const media = this.media;
    cancelAnimationFrame(this.#frame);
    if (!media) return;
    if (media.currentTime >= this.#stopAt && !media.seeking) {
      this.#stopAt = Infinity;
      media.pause();
    }
    media.parentElement?.querySelector(".wave")?.classList.toggle("moving", !media.paused);
    for (const follower of this.#followers) follower(media.currentTime);
    // `timeupdate` comes four times a second, which would skip short words.
    if (!media.paused) this.#frame = requestAnimationFrame(() => this.#tick());
  }
}
