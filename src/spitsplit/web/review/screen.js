// The review page: of a stored match at m/MATCH, and of a record from a file at review.

import { ApiError, get } from "../core/api.js";
import { fill, h, loadStyle } from "../core/dom.js";
import { t } from "../core/i18n.js";
import { problemPage } from "../core/problem.js";
import { navigate } from "../core/router.js";
import { icon, page } from "../core/ui.js";
import { matchPage } from "./match.js";
import { acceptDrops, filePicker, refusal, reviewFile } from "./upload.js";

/** @import { Review } from "./types.js" */

/** @type {File | null} Waits here for the screen that will review it. */
let chosen = null;
/** @type {Review | null} Kept so that Back, or a change of language, doesn't lose it. */
let uploaded = null;

/** @param {File} file */
function open(file) {
  chosen = file;
  navigate("review", { replace: !document.querySelector(".replay") });
}

/**
 * @param {HTMLElement} root
 * @param {{match?: string}} params
 */
export async function mount(root, { match }) {
  const styles = ["review", "replay", "findings"];
  await Promise.all(styles.map((name) => loadStyle(new URL(`./${name}.css`, import.meta.url))));
  const leaving = new AbortController();
  const source = match ? await stored(root, match) : await fromFile(root);
  if (source) await matchPage(root, source, open, leaving.signal);
  acceptDrops(root, open, leaving.signal);
  return () => leaving.abort();
}

/** @param {HTMLElement} root */
function showWaiting(root) {
  const note = h("p", { class: "panel muted review-waiting", role: "status" }, t("review.loading"));
  fill(root, page(t("review.title"), note));
}

/**
 * @param {HTMLElement} root
 * @param {string} match
 * @returns {Promise<import("./match.js").Source | undefined>}
 */
async function stored(root, match) {
  showWaiting(root);
  try {
    return { match, ...(await get(`api/matches/${match}/review`)) };
  } catch (error) {
    if (!(error instanceof ApiError) || error.code !== "not_found") throw error;
    fill(root, problemPage(t("review.title"), t("review.missing")));
    return undefined;
  }
}

/** @param {HTMLElement} root */
async function fromFile(root) {
  const file = chosen;
  chosen = null;
  /** @type {(HTMLElement | false)[]} */
  let problem = [];
  if (file) {
    showWaiting(root);
    try {
      uploaded = await reviewFile(file);
      if (root.isConnected) history.replaceState({ uploaded: true }, "");
    } catch (error) {
      problem = refusal(file, error);
    }
  }
  if (uploaded && history.state?.uploaded) return { review: uploaded };
  const zone = h(
    "div",
    { class: "drop-zone" },
    icon("chart"),
    h("h2", null, t("review.drop.title")),
    h("p", { class: "muted" }, t("review.drop.text")),
    filePicker("button primary large", t("review.drop.choose"), open),
  );
  const alert = problem.length > 0 && h("div", { class: "panel refusal", role: "alert" }, problem);
  const mine = h("a", { class: "button quiet", href: "me" }, icon("person"), t("review.drop.mine"));
  fill(root, page(t("review.title"), alert, zone, mine));
  return undefined;
}
