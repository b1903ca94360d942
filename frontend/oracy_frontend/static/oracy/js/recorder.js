// The browser's own processing would even out the very loudness that is being measured.
const SOUND = { autoGainControl: false, noiseSuppression: false, echoCancellation: false };
const PICTURE = { facingMode: "user", width: { ideal: 640 }, height: { ideal: 480 } };
const METER_RANGE_DB = 70;

/** @type {Record<string, "denied" | "missing">} */
const FAULTS = { NotAllowedError: "denied", SecurityError: "denied", NotFoundError: "missing" };

/**
 * Why `Recorder.open` failed. Outside HTTPS and localhost, browsers offer no devices at all.
 * @param {unknown} error
 */
export function faultOf(error) {
  if (!isSecureContext) return "insecure";
  return (error instanceof DOMException && FAULTS[error.name]) || "busy";
}

/** One recording from the microphone, and the camera if asked. It knows nothing of the page. */
export class Recorder {
  #recorder;
  #audio = new AudioContext();
  #analyser = new AnalyserNode(this.#audio);
  #samples = new Float32Array(this.#analyser.fftSize);

  /** @param {{camera: boolean}} options */
  static async open({ camera }) {
    return new Recorder(await navigator.mediaDevices.getUserMedia({ audio: SOUND, video: camera && PICTURE }));
  }

  /** @param {MediaStream} stream */
  constructor(stream) {
    this.stream = stream;
    // With no type named, each browser picks what it can also play: MP4 in Safari.
    this.#recorder = new MediaRecorder(stream);
    this.#audio.createMediaStreamSource(stream).connect(this.#analyser);
  }

  /** How loud it is now: 0 for a dead microphone, 1 for as loud as it goes. */
  get level() {
    this.#analyser.getFloatTimeDomainData(this.#samples);
    const peak = this.#samples.reduce((most, sample) => Math.max(most, Math.abs(sample)), 0);
    return Math.max(0, 1 + (20 * Math.log10(peak)) / METER_RANGE_DB);
  }

  /**
   * Record until `stop`, the time limit or an unplugged device, then release the devices.
   * @param {number} mostSeconds
   */
  async record(mostSeconds) {
    const limit = setTimeout(() => this.stop(), 1000 * mostSeconds);
    try {
      /** @type {Blob} */
      const blob = await new Promise((resolve) => {
        this.#recorder.addEventListener("dataavailable", ({ data }) => resolve(data));
        this.#recorder.start();
      });
      return new File([blob], `recording.${blob.type.split(/[/;]/)[1]}`, { type: blob.type });
    } finally {
      clearTimeout(limit);
      for (const track of this.stream.getTracks()) track.stop();
      this.#audio.close();
    }
  }

  stop() {
    this.#recorder.stop();
  }
}
