import { crc32 } from "./crc32.js";
import { backOff } from "./waiting.js";

/**
 * @typedef {object} Stored An upload, as the server holds it.
 * @property {string} id
 * @property {string} file_name
 * @property {number} size
 * @property {number} received
 * @property {number} crc32
 * @property {number} chunk_size
 *
 * @typedef {object} Options
 * @property {string} url
 * @property {{task: string} | {takesUrl: string}} purpose A hand-in, or a practice take.
 * @property {string} csrfToken
 * @property {AbortSignal} signal
 * @property {(share: number) => void} onProgress
 * @property {(connected: boolean) => void} onConnection
 */

const PLACEHOLDER_ID = "00000000-0000-0000-0000-000000000000";
const SIGNED_OUT_STATUSES = [401, 403];
const STALL_MS = 45_000;
const PASSING_STATUSES = new Set([0, 408, 429]);

/** The server said no, and would say so again. */
export class UploadRefused extends Error {
  /** @param {XMLHttpRequest} response */
  constructor(response) {
    super(response.response?.error?.message ?? "");
    this.isSignedOut = SIGNED_OUT_STATUSES.includes(response.status);
  }
}

/**
 * Open the page of a recording that has just been sent.
 * @param {string} pattern Its address, with zeros for the id.
 * @param {{id: string}} recording
 */
export function goToRecording(pattern, recording) {
  location.assign(pattern.replace(PLACEHOLDER_ID, recording.id));
}

/** Sends one file in chunks, going on from whatever part of it the server already holds. */
export class Upload {
  #file;
  #options;

  /**
   * @param {File} file
   * @param {Options} options
   */
  constructor(file, options) {
    this.#file = file;
    this.#options = options;
  }

  /** @returns {Promise<{id: string}>} The recording. */
  async send() {
    const { size } = this.#file;
    const stored = await this.#open();
    const url = `${this.#options.url}${stored.id}/`;
    let checksum = stored.crc32;
    for (let offset = stored.received; offset < size; offset += stored.chunk_size) {
      const chunk = await this.#read(offset, offset + stored.chunk_size);
      checksum = crc32(chunk, checksum);
      const onSent = (/** @type {number} */ sent) => this.#options.onProgress((offset + sent) / size);
      onSent(0);
      await this.#call("PUT", `${url}chunks/${offset}/`, chunk, onSent);
    }
    return this.#call("POST", `${url}finish/`, JSON.stringify({ crc32: checksum }));
  }

  /**
   * A take is small, so it always starts afresh.
   * @returns {Promise<Stored>}
   */
  async #open() {
    const { url, purpose } = this.#options;
    const file = { file_name: this.#file.name, size: this.#file.size };
    if ("takesUrl" in purpose) return this.#call("POST", purpose.takesUrl, JSON.stringify(file));
    const unfinished = await this.#findUnfinished(purpose.task);
    return unfinished ?? this.#call("POST", url, JSON.stringify({ ...purpose, ...file }));
  }

  /**
   * Phones give many files one name, so the bytes that were sent must match too.
   * @param {string} task
   */
  async #findUnfinished(task) {
    /** @type {{results: Stored[]}} */
    const { results } = await this.#call("GET", `${this.#options.url}?task=${task}`);
    for (const stored of results) {
      if (stored.file_name !== this.#file.name || stored.size !== this.#file.size) continue;
      let checksum = 0;
      for (let offset = 0; offset < stored.received; offset += stored.chunk_size) {
        const end = Math.min(offset + stored.chunk_size, stored.received);
        checksum = crc32(await this.#read(offset, end), checksum);
        this.#options.onProgress(end / stored.size);
      }
      if (checksum === stored.crc32) return stored;
    }
    return undefined;
  }

  /**
   * @param {number} start
   * @param {number} end
   */
  async #read(start, end) {
    this.#options.signal.throwIfAborted();
    return new Uint8Array(await this.#file.slice(start, end).arrayBuffer());
  }

  /**
   * Try until the server answers. Repeating any of these calls is harmless.
   * @param {string} method
   * @param {string} path
   * @param {string | Uint8Array<ArrayBuffer>} [body]
   * @param {(bytes: number) => void} [onSent]
   */
  async #call(method, path, body, onSent) {
    for (let failures = 0; ; failures += 1) {
      this.#options.signal.throwIfAborted();
      const response = await this.#request(method, path, body, onSent);
      this.#options.signal.throwIfAborted();
      const answered = response.status < 500 && !PASSING_STATUSES.has(response.status);
      this.#options.onConnection(answered);
      if (answered && response.status >= 400) throw new UploadRefused(response);
      if (answered) return response.response;
      await backOff(failures);
    }
  }

  /**
   * `fetch` cannot tell how much it has sent, so it cannot tell a slow network from a dead one.
   * @param {string} method
   * @param {string} path
   * @param {string | Uint8Array<ArrayBuffer>} [body]
   * @param {(bytes: number) => void} [onSent]
   * @returns {Promise<XMLHttpRequest>}
   */
  #request(method, path, body, onSent) {
    const { csrfToken, signal } = this.#options;
    const request = new XMLHttpRequest();
    const abort = () => request.abort();
    let stall = setTimeout(abort, STALL_MS);
    request.upload.addEventListener("progress", ({ loaded }) => {
      clearTimeout(stall);
      stall = setTimeout(abort, STALL_MS);
      onSent?.(loaded);
    });
    signal.addEventListener("abort", abort);
    request.open(method, path);
    request.responseType = "json";
    request.setRequestHeader("X-CSRFToken", csrfToken);
    const type = typeof body === "string" ? "application/json" : "application/octet-stream";
    request.setRequestHeader("Content-Type", type);
    request.send(body);
    return new Promise((resolve) => {
      request.addEventListener("loadend", () => {
        clearTimeout(stall);
        signal.removeEventListener("abort", abort);
        resolve(request);
      });
    });
  }
}
