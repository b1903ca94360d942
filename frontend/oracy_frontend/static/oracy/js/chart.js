import { plain, theme } from "./plotly.js";

/**
 * The timeline as a Plotly figure: lanes one under another, each with its name above it.
 *
 * @import { Data, Layout } from "plotly.js"
 * @typedef {{start: number, end: number, plays: [number, number], kind: "strength" | "next_step" | "notice", title: string}} Mark
 * @typedef {{name: string, kind: "moments", marks: Mark[]}} MomentsLane
 * @typedef {{name: string, kind: "line", note: string, range: [number, number], values: (number | null)[], labels: string[]}} LineLane
 * @typedef {{name: string, kind: "band", spans: [number, number, number][]}} BandLane
 * @typedef {{start: number, end: number, state: string, title: string}} StateBar
 * @typedef {{time: number, title: string}} Change
 * @typedef {{name: string, kind: "states", note: string, bars: StateBar[], marks: Change[]}} StatesLane
 * @typedef {{start: number, plays?: never, sign: string, title: string}} TeachingEvent
 * @typedef {{name: string, kind: "events", marks: TeachingEvent[]}} EventsLane
 * @typedef {MomentsLane | EventsLane | LineLane | BandLane | StatesLane} Lane
 * @typedef {{duration: number, step: number, ticks: [number, string][], lanes: Lane[]}} Timeline
 */

/** Space on either side of the lanes, in pixels, so that marks at the two ends are whole. */
export const SIDE_MARGIN = 14;
const AXIS_HEIGHT = 28;
const NAME_SHARE = 0.4;
const SYMBOLS = /** @type {const} */ ({
  strength: "circle",
  next_step: "triangle-up",
  notice: "square",
});
/** Each state's Plotly pattern, and the token of its colour. */
const PATTERNS = /** @type {const} */ ({
  confidence: ["/", "pine"],
  focus: ["-", "sky"],
  neutral: ["", "ink-soft"],
  nervousness: [".", "plum"],
  fatigue: ["|", "amber"],
  teacher: ["", "ink"],
});

/**
 * Plotly does not wrap a label, and a teacher's may be long.
 * @param {{title: string}} mark
 */
function hoverLabel({ title }) {
  return plain(title).replace(/(.{30,}?)\s+/g, "$1<br>");
}

/**
 * @param {{start: number, end: number}[]} spans
 * @param {number} thickness
 * @param {object} marker
 */
function bars(spans, thickness, marker) {
  return {
    type: "bar",
    orientation: "h",
    base: spans.map(({ start }) => start),
    x: spans.map(({ start, end }) => end - start),
    y: spans.map(() => 0),
    width: thickness,
    marker: { line: { width: 0 }, ...marker },
    hoverinfo: "skip",
  };
}

/**
 * @param {StatesLane} lane
 * @returns {object[]}
 */
function stateTraces(lane) {
  // One trace for each state, because Plotly ignores a pattern's colours if they differ by bar.
  const states = Object.entries(PATTERNS).map(([name, [shape, token]]) => {
    const own = lane.bars.filter(({ state }) => state === name);
    const [tint, tone] = [theme(`state-${name}`), theme(token)];
    const pattern = { shape, bgcolor: tint, fgcolor: tone, size: 6, solidity: 0.15 };
    return {
      ...bars(own, 1.2, { color: tint, pattern, line: { color: tone, width: 1 } }),
      y: own.map(() => -0.3),
      hovertext: own.map(hoverLabel),
      hoverinfo: "text",
    };
  });
  return [
    ...states,
    {
      type: "scatter",
      mode: "markers",
      x: lane.marks.map(({ time }) => time),
      y: lane.marks.map(() => 0.7),
      marker: { color: theme("ink-soft"), size: 9, symbol: "diamond" },
      hovertext: lane.marks.map(hoverLabel),
      hoverinfo: "text",
      cliponaxis: false,
    },
  ];
}

/** @param {EventsLane} lane */
function eventsTrace({ marks }) {
  return {
    type: "scatter",
    mode: "markers+text",
    x: marks.map(({ start }) => start),
    y: marks.map(() => 0),
    marker: { color: theme("surface"), size: 20, line: { color: theme("ink-soft"), width: 1.5 } },
    text: marks.map(({ sign }) => sign),
    textfont: { color: theme("ink"), size: 12, weight: 700 },
    hovertext: marks.map(hoverLabel),
    hoverinfo: "text",
    cliponaxis: false,
  };
}

/**
 * @param {Lane} lane
 * @param {number} step
 * @returns {object[]}
 */
function traces(lane, step) {
  if (lane.kind === "states") return stateTraces(lane);
  if (lane.kind === "events") return [eventsTrace(lane)];
  if (lane.kind === "band") {
    const spans = lane.spans.map(([start, end]) => ({ start, end }));
    const opacity = lane.spans.map(([, , share]) => share);
    return [
      bars(spans, 1.1, { color: theme("sand") }),
      bars(spans, 1.1, { color: theme("chart-strength"), opacity }),
    ];
  }
  if (lane.kind === "line") {
    const { values } = lane;
    // A value between two gaps has no line to lie on, so it gets a dot.
    const size = values.map((_, at) => ((values[at - 1] ?? values[at + 1] ?? null) === null ? 4 : 0));
    return [
      {
        type: "scatter",
        mode: "lines+markers",
        x: values.map((_, at) => (at + 0.5) * step),
        y: values,
        line: { color: theme("pine"), width: 2, shape: "spline", smoothing: 0.6 },
        marker: { size, color: theme("pine"), opacity: 1, line: { width: 0 } },
        hovertext: lane.labels.map(plain),
        hoverinfo: "text",
        cliponaxis: false,
      },
    ];
  }
  const y = lane.marks.map(({ kind }) => (kind === "strength" ? 0.5 : -0.5));
  const color = lane.marks.map(({ kind }) => theme(`chart-${kind.replace("_", "-")}`));
  return [
    { ...bars(lane.marks, 0.16, { color, opacity: 0.4 }), y },
    {
      type: "scatter",
      mode: "markers",
      x: lane.marks.map(({ start }) => start),
      y,
      marker: {
        color,
        size: 16,
        symbol: lane.marks.map(({ kind }) => SYMBOLS[kind]),
        line: { color: theme("surface"), width: 1.5 },
      },
      hovertext: lane.marks.map(hoverLabel),
      hoverinfo: "text",
      cliponaxis: false,
    },
  ];
}

/** @param {Timeline} timeline */
export function figure({ duration, step, ticks, lanes }) {
  const height = 1 / lanes.length;
  /** @type {object[]} */
  const data = [];
  /** @type {object[]} */
  const annotations = [];
  /** @type {object[]} */
  const shapes = [];
  /** @type {Record<string, object>} */
  const axes = {};
  lanes.forEach((lane, index) => {
    const number = index ? index + 1 : "";
    const top = 1 - index * height;
    const [y0, y1] = [Math.max(0, top - height), top - height * NAME_SHARE];
    axes[`yaxis${number}`] = {
      domain: [y0, y1],
      visible: false,
      fixedrange: true,
      range: lane.kind === "line" ? lane.range : [-1, 1],
    };
    data.push(...traces(lane, step).map((trace) => ({ ...trace, yaxis: `y${number}` })));
    const label = { xref: "paper", yref: "paper", y: top, yanchor: "top", yshift: -7, showarrow: false, borderpad: 0 };
    const font = { weight: 700, color: theme("ink") };
    annotations.push({ ...label, x: 0, xanchor: "left", xshift: 4, text: plain(lane.name), font });
    if ("note" in lane) annotations.push({ ...label, x: 1, xanchor: "right", text: plain(lane.note) });
    if (lane.kind === "line") {
      const strip = { xref: "paper", yref: "paper", x0: 0, x1: 1, y0, y1, layer: "below" };
      shapes.push({ ...strip, type: "rect", fillcolor: theme("paper"), line: { width: 0 } });
    }
  });
  const layout = {
    ...axes,
    xaxis: {
      range: [0, duration],
      anchor: "free",
      position: 0,
      fixedrange: true,
      tickvals: ticks.map(([time]) => time),
      ticktext: ticks.map(([, text]) => text),
      tickangle: 0,
      ticklabelstandoff: 6,
      showgrid: false,
      showline: true,
      linecolor: theme("line"),
      zeroline: false,
    },
    annotations,
    shapes,
    margin: { l: SIDE_MARGIN, r: SIDE_MARGIN, t: 0, b: AXIS_HEIGHT },
    font: { family: theme("font"), size: 13, color: theme("ink-soft") },
    hoverlabel: { bgcolor: theme("ink"), bordercolor: theme("ink"), font: { color: theme("paper") } },
    paper_bgcolor: theme("surface"),
    plot_bgcolor: theme("surface"),
    barmode: "overlay",
    dragmode: false,
    showlegend: false,
  };
  return { data: /** @type {Data[]} */ (data), layout: /** @type {Partial<Layout>} */ (layout) };
}
