/** Replies to a report. htmx swaps the parts; this minds the dialog, the keyboard and the player. */

import { data, find } from "./dom.js";

/** @import { Report } from "./report.js" */
/**
 * @typedef {object} Outcome What the server says about a request.
 * @property {"open" | "close"} [dialog]
 * @property {string} [news] To announce.
 * @property {string} [focus] The id of the element that takes the keyboard.
 * @property {boolean} [redraw] The report itself has changed.
 * @property {boolean} [arrived] A long list has come, after the page.
 */

const NEWS_SHOWN_MS = 4000;

// These are found each time, because the report may arrive late, or be replaced.
const panel = () => find(document, "#replies", HTMLElement);
const dialog = () => find(panel(), "dialog", HTMLDialogElement);
const player = () => /** @type {Report} */ (panel().closest("oracy-report")).player;

/**
 * @template T
 * @param {string} name
 * @param {(detail: T) => void} listener
 */
function listen(name, listener) {
  document.addEventListener(name, (event) => listener(/** @type {CustomEvent} */ (event).detail));
}

/** @param {Outcome} outcome */
async function show(outcome) {
  if (outcome.dialog === "close") dialog().close();
  if (outcome.redraw && !(await redraw())) {
    showFailure(find(panel(), "#rescoring", HTMLElement));
    return;
  }
  if (outcome.dialog === "open") {
    if (!dialog().open) dialog().showModal();
    focus(dialog().querySelector("[data-first]"));
  } else if (outcome.focus) {
    focus(document.getElementById(outcome.focus));
  }
  const isLost = document.activeElement === document.body;
  if (outcome.dialog === "close" && isLost) focus(document.getElementById("replies-title"));
  if (outcome.arrived && isLost) focusLinkedReply();
  if (outcome.news) announce(outcome.news);
}

/** @returns {Promise<boolean>} Whether the report could be read. */
async function redraw() {
  const { time, media } = player();
  const wasPlaying = media?.paused === false;
  const source = find(document, "oracy-live", HTMLElement);
  const target = find(source, "#state", HTMLElement);
  const options = { source, target, swap: "outerHTML settle:0ms" };
  await htmx.ajax("GET", location.pathname, options).catch(() => {});
  if (target.isConnected) return false;
  if (wasPlaying) player().play(time);
  else player().seek(time);
  return true;
}

/** @param {Element | null} element */
function focus(element) {
  if (element instanceof HTMLElement) element.focus();
}

function focusLinkedReply() {
  if (location.hash.startsWith("#reply-")) focus(document.getElementById(location.hash.slice(1)));
}

/** @param {string} news */
function announce(news) {
  const note = document.createElement("span");
  note.className = "reply-news";
  note.textContent = news;
  panel().querySelector(".reply-news")?.remove();
  // An open dialog silences all that is outside it.
  find(dialog().open ? dialog() : panel(), ":scope > [role=status]", HTMLElement).append(note);
  setTimeout(() => note.classList.add("visually-hidden"), NEWS_SHOWN_MS);
}

/** @param {Element} source */
function showFailure(source) {
  const note = document.createElement("p");
  note.className = "field-error reply-failure";
  note.role = "alert";
  note.textContent = data(panel(), "failed");
  document.querySelector(".reply-failure")?.remove();
  (source.closest("form, p") ?? source).after(note);
}

listen("replied", show);

listen(
  "htmx:configRequest",
  /** @param {{elt: Element, headers: Record<string, string>, formData: FormData}} request */
  ({ elt, headers, formData }) => {
    if (!elt.closest("[data-replies]")) return;
    headers["X-CSRFToken"] = data(panel(), "csrf");
    formData.set("shown", data(panel(), "shown"));
    if (!elt.matches("[data-unasked]")) document.querySelector(".reply-failure")?.remove();
    if (elt.matches("[data-at-player]")) {
      player().pause();
      formData.set("time", String(player().time));
    }
  },
);

listen(
  "htmx:afterRequest",
  /** @param {{requestConfig: {elt: Element}, xhr: XMLHttpRequest}} request */
  ({ requestConfig: { elt }, xhr }) => {
    // The sign-in page is a success to htmx, but it has no outcome either.
    const hasFailed = !xhr.getResponseHeader("HX-Trigger-After-Settle");
    if (hasFailed && elt.matches("[data-replies] :not([data-unasked])")) showFailure(elt);
  },
);

document.addEventListener(
  "click",
  (event) => {
    const button = event.target instanceof Element && event.target.closest("[data-replies] button");
    if (!(button instanceof HTMLElement)) return;
    const news = button.dataset["redraw"];
    // By the second click of two, the next correction's button may be under the pointer.
    if (event.detail > 1 && button.matches("[hx-post]")) event.stopPropagation();
    else if (button.matches("[data-closes]")) dialog().close();
    else if (news) show({ redraw: true, news, focus: "rescoring" });
  },
  true,
);

focusLinkedReply();
