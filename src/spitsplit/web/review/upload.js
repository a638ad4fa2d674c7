// Reviewing a record from a file: picked, or dropped anywhere on the page.

import { ApiError, errorText, request } from "../core/api.js";
import { h } from "../core/dom.js";
import { hasText, t } from "../core/i18n.js";
import { icon } from "../core/ui.js";

/** @import { Review } from "./types.js" */

/** As in server/review_routes.py. A server that cuts an upload short looks like a lost line. */
const MOST_BYTES = 4 * 1024 * 1024;

/** The causes for which the server's own words tell more than ours. */
const DETAILED = ["header", "damaged", "illegal", "seeds"];

/**
 * @param {File} file
 * @returns {Promise<Review>}
 */
export async function reviewFile(file) {
  if (file.size > MOST_BYTES) throw new ApiError("bad_record", "", { cause: "too_long" });
  return (await request("POST", "api/review", file)).review;
}

/**
 * Why a file was refused: in the reader's language, then in the server's exact words.
 * @param {File} file
 * @param {unknown} error
 */
export function refusal(file, error) {
  const name = h("p", { class: "note" }, h("bdi", null, file.name));
  if (!(error instanceof ApiError) || !hasText(`review.bad.${error.body.cause}`)) {
    return [name, h("p", { class: "problem" }, errorText(error))];
  }
  const { cause, line = 1 } = error.body;
  return [
    name,
    h("p", { class: "problem" }, t(`review.bad.${cause}`, { line })),
    DETAILED.includes(cause) && h("p", { class: "note", lang: "en" }, error.message),
  ];
}

/**
 * @param {string} style
 * @param {string} label
 * @param {(file: File) => void} open
 */
export function filePicker(style, label, open) {
  const input = h("input", { type: "file", hidden: true });
  input.onchange = () => {
    const file = input.files?.[0];
    if (file) open(file);
    input.value = "";
  };
  const onclick = () => input.click();
  return [h("button", { type: "button", class: style, onclick }, icon("upload"), label), input];
}

/**
 * @param {HTMLElement} root Has the class `dropping` while a file is over the window.
 * @param {(file: File) => void} open
 * @param {AbortSignal} signal
 */
export function acceptDrops(root, open, signal) {
  /** @param {DragEvent} event */
  const handle = (event) => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    root.classList.toggle("dropping", event.type === "dragover");
    const file = event.dataTransfer.files[0];
    if (event.type === "drop" && file) open(file);
  };
  for (const type of /** @type {const} */ (["dragover", "dragleave", "drop"])) {
    document.addEventListener(type, handle, { signal });
  }
}
