import { Clip } from "./clip.js";
import { data, find } from "./dom.js";
import { faultOf, Recorder } from "./recorder.js";
import { say, showStep, sizeProblem } from "./steps.js";
import { goToRecording, Upload, UploadRefused } from "./upload.js";

// Time for the camera to find its exposure, and for the learner to get into the picture.
const CAMERA_SETTLES_MS = 2500;
const METER_MS = 50;
const SILENT_BELOW = 0.2;

/** Record one sentence or choose a file, listen back, send it, then go to the comparison. */
class Practice extends HTMLElement {
  /** @type {Recorder | undefined} */
  #recorder;
  /** @type {File | undefined} */
  #file;
  #input = find(this, 'input[type="file"]', HTMLInputElement);
  #preview = find(this, ".preview", HTMLVideoElement);
  #listenBack = find(this, "oracy-clip", Clip);

  connectedCallback() {
    this.#button("record").addEventListener("click", () => this.#record());
    this.#button("stop").addEventListener("click", () => this.#recorder?.stop());
    this.#button("send").addEventListener("click", () => this.#file && this.#send(this.#file));
    this.#button("again").addEventListener("click", () => this.#startAgain());
    this.#input.addEventListener("change", () => this.#choose(this.#input.files?.[0]));
    addEventListener("beforeunload", (event) => this.#file && event.preventDefault());
  }

  /** @param {string} name */
  #button(name) {
    return find(this, `button[name="${name}"]`, HTMLButtonElement);
  }

  async #record() {
    const camera = this.querySelector('[name="camera"][value="on"]:checked') !== null;
    this.#wait("opening");
    try {
      const recorder = await Recorder.open({ camera });
      if (camera) await this.#getReady(recorder);
      await this.#listen(recorder, camera);
    } catch (error) {
      const fault = faultOf(error);
      this.#startAgain(data(this, camera && fault !== "insecure" ? "noCamera" : fault));
    } finally {
      this.#preview.hidden = true;
      this.#preview.srcObject = null;
    }
  }

  /** @param {Recorder} recorder */
  async #getReady(recorder) {
    this.#preview.srcObject = recorder.stream;
    this.#preview.hidden = false;
    say(this, "getReady");
    await new Promise((resolve) => setTimeout(resolve, CAMERA_SETTLES_MS));
  }

  /**
   * @param {Recorder} recorder
   * @param {boolean} camera
   */
  async #listen(recorder, camera) {
    const [mostSeconds, began] = [Number(data(this, "maxSeconds")), performance.now()];
    const seconds = () => (performance.now() - began) / 1000;
    let loudest = 0;
    const showMeters = () => {
      const { level } = recorder;
      loudest = Math.max(loudest, level);
      find(this, "progress.level", HTMLProgressElement).value = level;
      find(this, "[data-seconds-left]", HTMLElement).textContent = Math.max(0, mostSeconds - seconds()).toFixed();
    };
    this.#recorder = recorder;
    showMeters();
    showStep(this, "recording");
    say(this, "speak");
    this.#button("stop").focus();
    this.scrollIntoView({ block: "nearest" });
    const meters = setInterval(showMeters, METER_MS);
    const file = await recorder.record(mostSeconds).finally(() => clearInterval(meters));
    if (!file.size) return this.#startAgain(data(this, "silent"));
    // A browser's recording does not state its own length.
    this.#listenBack.dataset.to = String(seconds());
    this.#listenBack.classList.toggle("sound-only", !camera);
    this.#listenBack.load(file);
    this.#review(file, loudest < SILENT_BELOW ? data(this, "silent") : undefined);
  }

  /** @param {File | undefined} file */
  #choose(file) {
    if (!file) return;
    const problem = sizeProblem(this, file);
    if (problem) this.#startAgain(problem);
    else this.#send(file);
  }

  /**
   * @param {File} file
   * @param {string} [problem]
   */
  #review(file, problem) {
    this.#file = file;
    showStep(this, "review", problem);
    say(this, "recorded");
    this.#button("send").focus();
  }

  /** @param {File} file */
  async #send(file) {
    this.#wait("sending");
    showStep(this, "sending");
    const upload = new Upload(file, {
      url: data(this, "uploadsUrl"),
      purpose: { takesUrl: data(this, "takesUrl") },
      csrfToken: data(this, "csrfToken"),
      signal: new AbortController().signal,
      onProgress: (share) => (find(this, "progress.sent", HTMLProgressElement).value = share),
      onConnection: (connected) => say(this, connected ? "sending" : "waiting"),
    });
    try {
      const take = await upload.send();
      this.#file = undefined;
      goToRecording(data(this, "takeUrl"), take);
    } catch (error) {
      const refusal = error instanceof UploadRefused ? error : undefined;
      const problem = refusal?.isSignedOut ? data(this, "signedOut") : refusal?.message || data(this, "failed");
      if (this.#file) this.#review(file, problem);
      else this.#startAgain(problem);
    }
  }

  /**
   * No button is left, so the focus waits on the form.
   * @param {string} message
   */
  #wait(message) {
    Clip.pauseAll();
    this.focus();
    showStep(this, "waiting");
    say(this, message);
  }

  /** @param {string} [problem] */
  #startAgain(problem) {
    Clip.pauseAll();
    this.#file = undefined;
    this.#input.value = "";
    showStep(this, "ready", problem);
    say(this, "ready");
    this.#button("record").focus();
  }
}

customElements.define("oracy-practice", Practice);
