/** Finding a name, however it is typed. `schools/search.py` does the same on the server. */

/** @type {Record<string, string>} Unicode does not split these into a plain letter and a mark. */
const PLAIN_LETTERS = {
  đ: "d", ð: "d", ħ: "h", ı: "i", ł: "l", ø: "o", ς: "σ", ß: "ss", æ: "ae", œ: "oe", þ: "th",
};

/** @param {string} text */
function fold(text) {
  const parts = text.normalize("NFKD").toLowerCase().match(/[\p{Ll}\p{Lu}\p{Lo}\p{Nd}]/gu) ?? [];
  return parts.map((part) => PLAIN_LETTERS[part] ?? part).join("");
}

/**
 * @param {string} label A name, and perhaps a username in brackets.
 * @param {string} search
 */
export function matchesName(label, search) {
  const [name = "", ...rest] = label.split("(");
  // Twice, so that it also holds the family name followed by the given name.
  const text = `${fold(name).repeat(2)} ${fold(rest.join(""))}`;
  return search.split(/\s+/).every((word) => text.includes(fold(word)));
}
