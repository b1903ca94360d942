import { data, find } from "./dom.js";

/** @import { Player } from "./player.js" */

const READER_SCROLL_HOLD_MS = 4000;
const WORDS_PER_CAPTION = 8;
const CAPTION_GAP_SECONDS = 1;
// A browser may report a time just short of the one that it was sent to.
const SEEK_SLACK_SECONDS = 0.005;

/** Follows the spoken word, and is one stop for the Tab key however long it is. */
export class Transcript {
  #box;
  #player;
  #words;
  #index = -1;
  /** @type {HTMLElement | undefined} */
  #marked;
  #readerScrolledAt = -Infinity;

  /**
   * @param {HTMLElement} box
   * @param {Player} player
   */
  constructor(box, player) {
    this.#box = box;
    this.#player = player;
    this.#words = Array.from(box.querySelectorAll(".word"), (node) => {
      const element = /** @type {HTMLElement} */ (node);
      return { element, start: Number(data(element, "start")), end: Number(data(element, "end")) };
    });
    // A reader who goes back says the text out of order.
    this.#words.sort((one, other) => one.start - other.start);
    player.follow((time) => this.#mark(time));
    box.addEventListener("keydown", (event) => this.#move(event));
    for (const name of ["wheel", "touchmove", "pointerdown"]) {
      box.addEventListener(name, () => (this.#readerScrolledAt = performance.now()), {
        passive: true,
      });
    }
  }

  /** @param {TextTrack} track */
  fillCaptions(track) {
    /** @type {VTTCue | undefined} */
    let cue;
    let count = 0;
    for (const { element, start, end } of this.#words) {
      // Cue text is markup, and `innerHTML` is the word with its markup escaped.
      const text = element.innerHTML;
      const full = count === WORDS_PER_CAPTION || /[.?!]$/.test(cue?.text ?? "");
      if (cue && !full && start - cue.endTime < CAPTION_GAP_SECONDS) {
        cue.text += ` ${text}`;
        cue.endTime = end;
        count += 1;
      } else {
        cue = new VTTCue(start, end, text);
        track.addCue(cue);
        count = 1;
      }
    }
  }

  /**
   * The index of the last word that has begun, or -1.
   * @param {number} time
   */
  #indexAt(time) {
    let [low, high] = [0, this.#words.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((this.#words[middle]?.start ?? Infinity) <= time + SEEK_SLACK_SECONDS) low = middle + 1;
      else high = middle;
    }
    return low - 1;
  }

  /** @param {number} time */
  #mark(time) {
    this.#index = this.#indexAt(time);
    const word = this.#words[this.#index];
    const element = word && time < word.end + CAPTION_GAP_SECONDS ? word.element : undefined;
    if (element === this.#marked) return;
    this.#marked?.removeAttribute("aria-current");
    element?.setAttribute("aria-current", "true");
    this.#marked = element;
    const readerIsScrolling = performance.now() - this.#readerScrolledAt < READER_SCROLL_HOLD_MS;
    if (element && !readerIsScrolling) this.#reveal(element);
  }

  /**
   * Scroll the transcript alone: `scrollIntoView` would pull the page away from the reader.
   * @param {HTMLElement} element
   */
  #reveal(element) {
    const box = this.#box.getBoundingClientRect();
    const word = element.getBoundingClientRect();
    const bottom = box.top < innerHeight ? Math.min(box.bottom, innerHeight) : box.bottom;
    if (word.top < box.top || word.bottom > bottom) {
      this.#box.scrollTop += word.top - box.top - (bottom - box.top) / 3;
    }
  }

  /** @param {KeyboardEvent} event */
  #move(event) {
    const button = event.target;
    if (!(button instanceof HTMLButtonElement) || event.altKey || event.metaKey) return;
    if (event.key === "ArrowLeft" || event.key === "ArrowRight") {
      const word = this.#words[this.#index + (event.key === "ArrowLeft" ? -1 : 1)];
      if (word) this.#player.seek(word.start);
      this.#focusLine(button, word?.element.closest("p"));
    } else {
      const lines = {
        ArrowUp: button.parentElement?.previousElementSibling,
        ArrowDown: button.parentElement?.nextElementSibling,
        Home: this.#box.firstElementChild,
        End: this.#box.lastElementChild,
      };
      if (!(event.key in lines)) return;
      this.#readerScrolledAt = performance.now();
      this.#focusLine(button, lines[/** @type {keyof typeof lines} */ (event.key)]);
    }
    event.preventDefault();
  }

  /**
   * @param {HTMLButtonElement} from
   * @param {Element | null | undefined} line
   */
  #focusLine(from, line) {
    if (!line) return;
    const button = find(line, "button", HTMLButtonElement);
    for (const other of [from, ...this.#box.querySelectorAll('[tabindex="0"]')]) {
      other.setAttribute("tabindex", "-1");
    }
    button.tabIndex = 0;
    button.focus();
  }
}
