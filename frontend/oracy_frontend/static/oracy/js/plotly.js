import { find } from "./dom.js";

/** @type {Promise<unknown> | undefined} */
let loading;

/** A served page gives Plotly's address. A standalone page holds its text, not yet parsed. */
export function loadPlotly() {
  return (loading ??= new Promise((resolve, reject) => {
    const source = find(document, "#plotly-source", HTMLScriptElement);
    const script = document.createElement("script");
    script.fetchPriority = "low";
    script.src = source.dataset["src"] ?? URL.createObjectURL(new Blob([source.text]));
    script.addEventListener("load", resolve);
    script.addEventListener("error", reject);
    document.head.append(script);
  }));
}

/** @param {string} token */
export function theme(token) {
  return getComputedStyle(document.documentElement).getPropertyValue(`--${token}`);
}

/**
 * Plotly reads tags and entities in every label.
 * @param {string} text
 */
export function plain(text) {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
