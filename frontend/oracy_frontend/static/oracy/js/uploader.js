import { data, find } from "./dom.js";
import { Upload, UploadRefused } from "./upload.js";

const SIGNED_OUT_STATUSES = [401, 403];
const PLACEHOLDER_ID = "00000000-0000-0000-0000-000000000000";

/** Choose or drop a file, check it, send it, then go to its page. */
class Uploader extends HTMLElement {
  /** @type {File | undefined} */
  #file;
  /** @type {AbortController | undefined} */
  #sending;
  #input = find(this, "input", HTMLInputElement);
  #sendButton = find(this, '[name="send"]', HTMLButtonElement);

  connectedCallback() {
    this.#input.addEventListener("change", () => this.#choose(this.#input.files?.[0]));
    this.#sendButton.addEventListener("click", () => this.#file && this.#send(this.#file));
    find(this, '[name="cancel"]', HTMLElement).addEventListener("click", () => this.#startAgain());
    // The whole page takes the drop: a near miss would make the browser open the file instead.
    addEventListener("dragover", (event) => {
      event.preventDefault();
      this.classList.add("dragging");
    });
    addEventListener("dragleave", () => this.classList.remove("dragging"));
    addEventListener("drop", (event) => {
      event.preventDefault();
      this.classList.remove("dragging");
      if (!this.#sending) this.#choose(event.dataTransfer?.files[0]);
    });
    addEventListener("beforeunload", (event) => this.#file && event.preventDefault());
  }

  /** @param {File | undefined} file */
  #choose(file) {
    if (!file) return;
    if (file.size === 0) return this.#startAgain(data(this, "empty"));
    if (file.size > Number(data(this, "maxBytes"))) return this.#startAgain(data(this, "tooBig"));
    this.#file = file;
    find(this, "[data-file-name]", HTMLElement).textContent = file.name;
    this.#show("chosen");
    this.#say("ready");
    this.#sendButton.focus();
  }

  /** @param {File} file */
  async #send(file) {
    const { signal } = (this.#sending = new AbortController());
    this.#show("sending");
    this.#say("sending");
    this.#showProgress(0);
    // Not on Cancel, where a second press of Enter would stop the upload.
    find(this, ".card", HTMLElement).focus();
    const upload = new Upload(file, {
      url: data(this, "uploadsUrl"),
      task: data(this, "task"),
      csrfToken: data(this, "csrfToken"),
      signal,
      onProgress: (share) => this.#showProgress(share),
      onConnection: (connected) => this.#say(connected ? "sending" : "waiting"),
    });
    try {
      const recording = await upload.send();
      this.#file = undefined;
      location.assign(data(this, "recordingUrl").replace(PLACEHOLDER_ID, recording.id));
    } catch (error) {
      if (!signal.aborted) this.#explain(error);
    }
  }

  /** @param {unknown} error */
  #explain(error) {
    if (!(error instanceof UploadRefused)) return this.#startAgain(data(this, "failed"));
    this.#startAgain(error.message || data(this, "failed"));
    if (!SIGNED_OUT_STATUSES.includes(error.status)) return;
    this.#show("signed-out", data(this, "signedOut"));
    find(this, '[data-shown-in="signed-out"]', HTMLElement).focus();
  }

  /** @param {string} [problem] */
  #startAgain(problem) {
    this.#sending?.abort();
    this.#sending = this.#file = undefined;
    this.#input.value = "";
    this.#show("choosing", problem);
    this.#input.focus();
  }

  /**
   * @param {"choosing" | "chosen" | "sending" | "signed-out"} step
   * @param {string} [problem]
   */
  #show(step, problem = "") {
    for (const part of this.querySelectorAll("[data-shown-in]")) {
      part.toggleAttribute("hidden", !part.matches(`[data-shown-in~="${step}"]`));
    }
    const alert = find(this, '[role="alert"]', HTMLElement);
    alert.hidden = !problem;
    find(alert, "span", HTMLElement).textContent = problem;
  }

  /** @param {"ready" | "sending" | "waiting"} message */
  #say(message) {
    const status = find(this, '[role="status"]', HTMLElement);
    if (status.textContent !== data(this, message)) status.textContent = data(this, message);
  }

  /** @param {number} share */
  #showProgress(share) {
    find(this, "progress", HTMLProgressElement).value = share;
    const percent = share.toLocaleString(document.documentElement.lang, { style: "percent" });
    find(this, "[data-percent]", HTMLElement).textContent = percent;
  }
}

customElements.define("oracy-uploader", Uploader);
