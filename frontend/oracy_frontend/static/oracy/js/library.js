/** Says so when a switch or a preview got no answer, since nothing else on the page would. */

import { find } from "./dom.js";

/** @typedef {{ xhr: XMLHttpRequest, successful?: boolean, pathInfo: { requestPath: string } }} Exchange */

const note = find(document, ".unreached .note", HTMLElement);

for (const name of ["htmx:afterOnLoad", "htmx:sendError", "htmx:timeout"]) {
  document.addEventListener(name, (event) => {
    const { xhr, successful, pathInfo } = /** @type {CustomEvent<Exchange>} */ (event).detail;
    // Once a sign-in has run out, the answer is the sign-in page.
    note.hidden = Boolean(successful) && new URL(xhr.responseURL).pathname === pathInfo.requestPath;
  });
}
