import { figure, SIDE_MARGIN } from "./chart.js";
import { data, find } from "./dom.js";
import { loadPlotly } from "./plotly.js";

/** @import { Player } from "./player.js" */
/** @import { Timeline } from "./chart.js" */

const MARK_REACH_PIXELS = 14;

/**
 * @param {HTMLElement} chart
 * @param {Player} player
 */
export async function showTimeline(chart, player) {
  /** @type {Timeline} */
  const timeline = JSON.parse(find(chart, "script", HTMLScriptElement).text);
  const track = find(chart, ".chart-track", HTMLElement);
  const playhead = find(track, ".playhead", HTMLElement);
  const status = find(chart, ".chart-status", HTMLElement);
  track.style.marginInline = `${SIDE_MARGIN}px`;
  // The playhead is not part of the figure, since redrawing that on every frame is slow.
  player.follow((time) => {
    playhead.style.left = `${100 * Math.min(1, time / timeline.duration)}%`;
  });
  chart.addEventListener("click", (event) => playFromClick(event, track, timeline, player));
  moveByKeyboard(find(track, "input", HTMLInputElement), timeline, player);

  try {
    await loadPlotly();
  } catch {
    status.textContent = data(status, "failed");
    return;
  }
  const { data: traces, layout } = figure(timeline);
  const plot = find(chart, ".chart-plot", HTMLElement);
  await Plotly.newPlot(plot, traces, layout, { responsive: true, displayModeBar: false });
  status.hidden = true;
  track.hidden = false;
}

/**
 * Plotly reports only clicks that land on a point, so the time comes from the position.
 * @param {MouseEvent} event
 * @param {HTMLElement} track
 * @param {Timeline} timeline
 * @param {Player} player
 */
function playFromClick(event, track, { duration, lanes }, player) {
  const { left, top, width, height } = track.getBoundingClientRect();
  if (!width) return;
  const time = duration * Math.min(1, Math.max(0, (event.clientX - left) / width));
  const lane = lanes[Math.max(0, Math.floor(((event.clientY - top) / height) * lanes.length))];
  const pixelsFrom = (/** @type {{start: number}} */ { start }) =>
    (Math.abs(start - time) / duration) * width;
  const [mark] = (lane?.kind === "moments" || lane?.kind === "events" ? lane.marks : [])
    .filter((near) => pixelsFrom(near) <= MARK_REACH_PIXELS)
    .sort((one, other) => pixelsFrom(one) - pixelsFrom(other));
  if (mark?.plays) player.play(...mark.plays);
  else player.play(mark?.start ?? time);
}

/**
 * An unseen slider lies over the chart. It follows the player only when it is used, or a screen
 * reader would talk over the recording.
 * @param {HTMLInputElement} slider
 * @param {Timeline} timeline
 * @param {Player} player
 */
function moveByKeyboard(slider, { step }, player) {
  slider.step = String(Math.ceil(step));
  const describe = () => {
    const clock = new Date(slider.valueAsNumber * 1000).toISOString().slice(12, 19);
    slider.ariaValueText = clock.replace(/^0:0?/, "");
  };
  const catchUp = () => {
    slider.valueAsNumber = player.time;
    describe();
  };
  slider.addEventListener("focus", catchUp);
  slider.addEventListener("keydown", ({ key }) => {
    catchUp();
    if (key !== "Enter") return;
    if (player.media?.paused) player.play(player.time);
    else player.pause();
  });
  slider.addEventListener("input", () => {
    describe();
    player.seek(slider.valueAsNumber);
  });
}
