import { data, find } from "./dom.js";
import { say, showStep, sizeProblem } from "./steps.js";
import { goToRecording, Upload, UploadRefused } from "./upload.js";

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
    const problem = sizeProblem(this, file);
    if (problem) return this.#startAgain(problem);
    this.#file = file;
    find(this, "[data-file-name]", HTMLElement).textContent = file.name;
    showStep(this, "chosen");
    say(this, "ready");
    this.#sendButton.focus();
  }

  /** @param {File} file */
  async #send(file) {
    const { signal } = (this.#sending = new AbortController());
    showStep(this, "sending");
    say(this, "sending");
    this.#showProgress(0);
    // Not on Cancel, where a second press of Enter would stop the upload.
    find(this, ".card", HTMLElement).focus();
    const upload = new Upload(file, {
      url: data(this, "uploadsUrl"),
      purpose: { task: data(this, "task") },
      csrfToken: data(this, "csrfToken"),
      signal,
      onProgress: (share) => this.#showProgress(share),
      onConnection: (connected) => say(this, connected ? "sending" : "waiting"),
    });
    try {
      const recording = await upload.send();
      this.#file = undefined;
      goToRecording(data(this, "recordingUrl"), recording);
    } catch (error) {
      if (!signal.aborted) this.#explain(error);
    }
  }

  /** @param {unknown} error */
  #explain(error) {
    if (!(error instanceof UploadRefused)) return this.#startAgain(data(this, "failed"));
    this.#startAgain(error.message || data(this, "failed"));
    if (!error.isSignedOut) return;
    showStep(this, "signed-out", data(this, "signedOut"));
    find(this, '[data-shown-in="signed-out"]', HTMLElement).focus();
  }

  /** @param {string} [problem] */
  #startAgain(problem) {
    this.#sending?.abort();
    this.#sending = this.#file = undefined;
    this.#input.value = "";
    showStep(this, "choosing", problem);
    this.#input.focus();
  }

  /** @param {number} share */
  #showProgress(share) {
    find(this, "progress", HTMLProgressElement).value = share;
    const percent = share.toLocaleString(document.documentElement.lang, { style: "percent" });
    find(this, "[data-percent]", HTMLElement).textContent = percent;
  }
}

customElements.define("oracy-uploader", Uploader);
