// Shows the screen that the address names, and follows the page's own links without a reload.

import { h } from "./dom.js";

/**
 * @typedef {(() => void) | undefined | void} Cleanup
 * @typedef {{mount(root: HTMLElement, params: any): Promise<Cleanup>}} Screen
 * @typedef {Record<string, () => Promise<Screen>>} Routes Patterns such as "t/:id", to their screens.
 */

/** @type {Routes} */
let routes = {};
/** @type {(root: HTMLElement, error?: unknown) => void} */
let showProblem = () => {};
/** @type {Cleanup} */
let cleanup;
let visits = 0;
let shownAddress = "";

/**
 * The route for an address, if it is one of this page's.
 * @param {URL | Location} url
 */
function resolve(url) {
  const base = new URL(document.baseURI);
  if (url.origin !== base.origin || !`${url.pathname}/`.startsWith(base.pathname)) return null;
  const path = url.pathname.slice(base.pathname.length).replace(/\/$/, "");
  for (const [pattern, load] of Object.entries(routes)) {
    const found = path.match(`^${pattern.replace(/:(\w+)/g, "(?<$1>[\\w-]+)")}$`);
    if (found) return { load, params: { ...found.groups } };
  }
  return null;
}

/** Mounts the screen for the current address afresh. */
export async function remount() {
  const visit = ++visits;
  shownAddress = location.pathname + location.search;
  const route = resolve(location);
  // Each visit has its own root, so a slow screen that was left cannot draw over the next.
  const root = h("div", { class: "screen" });
  const swap = () => {
    cleanup?.();
    cleanup = undefined;
    for (const open of document.querySelectorAll("dialog")) open.close();
    document.getElementById("app")?.replaceChildren(root);
    scrollTo(0, 0);
  };
  try {
    const screen = await route?.load();
    if (visit !== visits) return;
    swap();
    const done = screen ? await screen.mount(root, route?.params) : showProblem(root);
    if (visit !== visits) return void done?.();
    cleanup = done;
  } catch (error) {
    if (visit !== visits) return;
    swap();
    showProblem(root, error);
  }
  // Tell a screen reader where it has arrived, unless the screen chose a place itself.
  const heading = root.querySelector("h1");
  if (heading && visit > 1 && document.activeElement === document.body) {
    heading.tabIndex = -1;
    heading.focus({ preventScroll: true });
  }
}

/**
 * @param {string} path Relative to the front page, which is "".
 * @param {{replace?: boolean}} [options] `replace` keeps the present screen out of the history.
 */
export function navigate(path, { replace = false } = {}) {
  history[replace ? "replaceState" : "pushState"](null, "", new URL(path, document.baseURI));
  return remount();
}

/** @param {MouseEvent} event */
function followLink(event) {
  const link = event.target instanceof Element ? event.target.closest("a") : null;
  const modified = event.button || event.metaKey || event.ctrlKey || event.shiftKey || event.altKey;
  if (!(link instanceof HTMLAnchorElement) || modified || event.defaultPrevented) return;
  if (!link.href || link.target || link.hasAttribute("download")) return;
  if (!resolve(new URL(link.href))) return;
  event.preventDefault();
  navigate(link.href, { replace: link.href === location.href });
}

/**
 * @param {Routes} table
 * @param {typeof showProblem} onProblem Draws "not found" or, given an error, the failure.
 */
export function startRouter(table, onProblem) {
  routes = table;
  showProblem = onProblem;
  document.addEventListener("click", followLink);
  addEventListener("popstate", () => {
    if (location.pathname + location.search !== shownAddress) remount();
  });
  return remount();
}
