/**
 * Scores over time: one score at a time, with a line for each kind of speech.
 *
 * @import { Data, Layout } from "plotly.js"
 * @typedef {{at: number, value: number, low: number, high: number, label: string, range: string}} Dot
 * @typedef {{name: string, is_reading: boolean, dots: Dot[]}} Line
 * @typedef {{href: string, title: string, day: string}} Stop
 * @typedef {{ticks: [number, string][], stops: Stop[], lines: Record<string, Line[]>}} Chart
 */

import { data, find } from "./dom.js";
import { loadPlotly, plain, theme } from "./plotly.js";

const CROWDED_FROM = 40;
const LONGEST_TITLE = 30;
const PIXELS_FOR_A_TICK = 110;

/** @param {Stop} stop */
function shortTitle({ title }) {
  const letters = [...title];
  return letters.length > LONGEST_TITLE ? `${letters.slice(0, LONGEST_TITLE).join("")}…` : title;
}

/**
 * @param {Line} line
 * @param {Stop[]} stops
 */
function traces({ is_reading: isReading, dots }, stops) {
  const color = theme(isReading ? "sky" : "pine");
  const x = dots.map(({ at }) => at);
  const hovertext = dots.map(({ at, label, range }) => {
    const stop = /** @type {Stop} */ (stops[at]);
    return [shortTitle(stop), stop.day, `${label} · ${range}`].map(plain).join("<br>");
  });
  const band = {
    x: [...x, ...[...x].reverse()],
    y: [...dots.map(({ high }) => high), ...dots.map(({ low }) => low).reverse()],
    mode: "lines",
    fill: "toself",
    fillcolor: color,
    line: { color, width: dots.length > 1 ? 0 : 16 },
    opacity: 0.12,
    hoverinfo: "skip",
  };
  const scores = {
    x,
    y: dots.map(({ value }) => value),
    mode: "lines+markers",
    line: { color, width: 2, dash: isReading ? "4px,3px" : "solid" },
    marker: { color, size: stops.length < CROWDED_FROM ? 11 : 5, symbol: isReading ? "square" : "circle" },
    hovertext,
    hoverinfo: "text",
    cliponaxis: false,
  };
  return [band, scores];
}

/**
 * @param {Chart} chart
 * @param {number} width
 */
function layout({ ticks, stops }, width) {
  const last = stops.length - 1;
  const isTight = width < PIXELS_FOR_A_TICK * 6;
  const shown = isTight ? ticks.filter((_, at) => at === 0 || at === ticks.length - 1) : ticks;
  const room = last * (isTight ? 0.1 : 0.04);
  return {
    xaxis: {
      range: [-room, last + room],
      tickvals: shown.map(([at]) => at),
      ticktext: shown.map(([, day]) => plain(day)),
      tickangle: 0,
      ticklabelstandoff: 6,
      automargin: true,
      fixedrange: true,
      showgrid: false,
      zeroline: false,
    },
    yaxis: { range: [0, 10.1], dtick: 2, fixedrange: true, gridcolor: theme("line"), zerolinecolor: theme("line"), ticklabelstandoff: 6 },
    margin: { l: 28, r: 12, t: 12, b: 30 },
    font: { family: theme("font"), size: 13, color: theme("ink-soft") },
    hoverlabel: { bgcolor: theme("ink"), font: { color: theme("paper") }, align: "left" },
    hovermode: "closest",
    dragmode: false,
    showlegend: false,
  };
}

class Progress extends HTMLElement {
  async connectedCallback() {
    /** @type {Chart} */
    const chart = JSON.parse(find(this, "script", HTMLScriptElement).text);
    const status = find(this, "[role=status]", HTMLElement);
    try {
      await loadPlotly();
    } catch {
      status.textContent = data(status, "failed");
      return;
    }
    const plot = await this.draw(chart);
    status.hidden = true;
    plot.on("plotly_click", ({ points: [point] }) => {
      const stop = chart.stops[Number(point?.x)];
      if (stop) location.assign(stop.href);
    });
    this.addEventListener("change", () => this.draw(chart));
    new ResizeObserver(() => this.draw(chart)).observe(this);
  }

  /** @param {Chart} chart */
  draw(chart) {
    const lines = chart.lines[find(this, ":checked", HTMLInputElement).value] ?? [];
    const figure = /** @type {Data[]} */ (lines.flatMap((line) => traces(line, chart.stops)));
    const sized = { ...layout(chart, this.clientWidth), width: this.clientWidth };
    const plot = find(this, "[role=img]", HTMLElement);
    return Plotly.react(plot, figure, /** @type {Partial<Layout>} */ (sized), { displayModeBar: false });
  }
}

customElements.define("oracy-progress", Progress);
