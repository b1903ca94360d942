import { data, find } from "./dom.js";
import { backOff } from "./waiting.js";

// The broker may lose a prompt, so a quiet page still reads now and then.
const QUIET_READ_MS = 30_000;

/** While some part of the page is marked `data-changing`, reads it again when the socket says so. */
class Live extends HTMLElement {
  /** @type {WebSocket | undefined} */
  #socket;
  #reading = false;
  #stale = false;
  #quietTimer = 0;

  get #changing() {
    return this.querySelector("[data-changing]");
  }

  async connectedCallback() {
    this.addEventListener("htmx:beforeSwap", (event) => this.#leaveIfSignedOut(event));
    for (let failures = 0; this.#changing; failures += 1) {
      if (await this.#listen()) failures = 0;
      if (!this.#changing) break;
      await backOff(failures);
      // Where a network blocks sockets, this is all the reading that there is.
      await this.#read();
    }
  }

  /** @returns {Promise<boolean>} Once the socket has closed: whether it ever spoke. */
  #listen() {
    const url = new URL(data(this, "socket"), location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const socket = (this.#socket = new WebSocket(url));
    let spoke = false;
    socket.addEventListener("message", () => {
      spoke = true;
      this.#read();
    });
    return new Promise((resolve) => socket.addEventListener("close", () => resolve(spoke)));
  }

  /** Prompts that come during a read are answered together by one more. */
  async #read() {
    this.#stale = true;
    if (this.#reading) return;
    this.#reading = true;
    clearTimeout(this.#quietTimer);
    for (let target; this.#stale && (target = this.#changing); ) {
      this.#stale = false;
      const options = { source: this, target, swap: "outerHTML" };
      // A read that fails is made again at the next prompt.
      await htmx.ajax("GET", location.pathname, options).catch(() => {});
      this.#announce();
    }
    this.#reading = false;
    if (this.#changing) this.#quietTimer = setTimeout(() => this.#read(), QUIET_READ_MS);
    else this.#socket?.close();
  }

  #announce() {
    const status = find(this, '[role="status"]', HTMLElement);
    const news = data(find(this, "[data-announce]", HTMLElement), "announce");
    if (status.textContent !== news) status.textContent = news;
  }

  /** @param {Event} event */
  #leaveIfSignedOut(event) {
    const { xhr } = /** @type {CustomEvent<{xhr: XMLHttpRequest}>} */ (event).detail;
    if (new URL(xhr.responseURL).pathname === location.pathname) return;
    event.preventDefault();
    location.reload();
  }
}

customElements.define("oracy-live", Live);
