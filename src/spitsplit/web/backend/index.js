// Everything that the page may ask of its home, by name. docs/protocol.md describes the answers.
// A table's socket is in connection.js.

import { config } from "./config.js";
import { home } from "./home.js";
import * as server from "./server/transport.js";

/** @type {(path: string) => Promise<any>} */
const get = (path) => home.request("GET", path);
/** @type {(path: string, body?: unknown) => Promise<any>} */
const post = (path, body = {}) => home.request("POST", path, body);

/** Whether other devices can reach this home. Invitations, codes and links need that. */
export const reachesFriends = config.home !== "device";

// The page's own files.

/** @param {string} language */
export const texts = (language) =>
  server.request("GET", new URL(`../texts/${language}.json`, import.meta.url).href);
/** @param {string} language */
export const shortTexts = (language) => texts(`short/${language}`);
/** @param {string} language */
export const advice = (language) => texts(`advice/${language}`);

/**
 * The version of the files that a reload would bring. On the site a service worker keeps that fixed.
 * @returns {Promise<string | undefined>}
 */
export const latestFiles = async () =>
  config.home === "device" ? config.files : (await get("api/config"))?.files;

// Tables.

/** @param {{game: string, [key: string]: unknown}} setup */
export const createTable = (setup) => post("api/tables", setup);
/** @param {string} id */
export const table = (id) => get(`api/tables/${id}`);
/** @type {(id: string, seat: number) => Promise<any>} */
export const hint = (id, seat) => get(`api/tables/${id}/hint?seat=${seat}`);
/** `wanted` is what the player agrees to play. @type {(id: string, wanted: object) => Promise<unknown>} */
export const rematch = (id, wanted) => post(`api/tables/${id}/rematch`, wanted);

// Friends at a table.

export const listedTables = () => get("api/tables");
/** @param {string} code */
export const tableWithCode = (code) => get(`api/codes/${encodeURIComponent(code)}`);
/** @param {string} id */
export const party = (id) => get(`api/parties/${id}`);
/** @type {(id: string, who: {names: string[]} | {key: string}) => Promise<unknown>} */
export const joinTable = (id, who) => post(`api/tables/${id}/join`, who);
/** @type {(id: string) => Promise<{key: string}>} */
export const seatKey = (id) => post(`api/tables/${id}/key`);
/** @param {string} id */
export const closeTable = (id) => post(`api/tables/${id}/close`);
/** Frees the seat of someone who is late, and who may sit down again. @type {(id: string, seat: number) => Promise<unknown>} */
export const stopWaitingFor = (id, seat) =>
  post(`api/tables/${id}/seat`, { seat, bot: null, bar: false });
/** @param {string} id */
export const leaveTable = (id) => post(`api/tables/${id}/leave`);
/** Null for `bot` frees the seat. @type {(id: string, seat: number, bot: string | null) => Promise<unknown>} */
export const setSeat = (id, seat, bot) => post(`api/tables/${id}/seat`, { seat, bot });
/** @type {(id: string, listed: boolean) => Promise<unknown>} */
export const setListed = (id, listed) => post(`api/tables/${id}/listed`, { listed });
/** @type {(game: string, name: string) => Promise<{id: string}>} */
export const findOpponent = (game, name) => post("api/find", { game, name });
/** @type {(id: string, emote: string) => Promise<unknown>} */
export const sendEmote = (id, emote) => post(`api/tables/${id}/emote`, { emote });
export const hostAddresses = () => get("api/addresses");
/** @param {string} origin */
export const chooseHostAddress = (origin) => post("api/addresses", { origin });

/**
 * The address of the picture of a table's QR code.
 * @param {string} id
 * @param {string} [origin] The server ignores it. It stops the browser from reusing the picture
 *   that it has for another of the host's addresses.
 */
export const qrAddress = (id, origin) =>
  `api/tables/${id}/qr.svg${origin ? `?for=${encodeURIComponent(origin)}` : ""}`;

// Finished matches.

/** @type {(match: string, signal?: AbortSignal) => Promise<File>} */
export const record = (match, signal) => home.download(`api/matches/${match}/record`, signal);
/** @param {string} match */
export const reviewMatch = (match) => get(`api/matches/${match}/review`);
/** @param {string} match */
export const par = (match) => get(`api/matches/${match}/par`);
/** @param {Blob} file */
export const reviewFile = (file) => post("api/review", file);

// The player's history.

export const openMatches = () => get("api/me/matches?open=1");
/** @param {string} [before] The `next` of the page before. */
export const pastMatches = (before) =>
  get(`api/me/matches${before ? `?before=${encodeURIComponent(before)}` : ""}`);
export const summary = () => get("api/me/summary");
/** @param {string} today */
export const daily = (today) => get(`api/me/daily?today=${today}`);
/** The same, where the player is not waiting for the answer. @param {string} today */
export const glanceAtDaily = (today) => get(`api/me/daily?today=${today}&glance=1`);
export const reactions = () => get("api/me/reactions");
/** @param {string} id */
export const discardTable = (id) => post(`api/me/tables/${id}/discard`);
export const exportHistory = () => home.download("api/me/export");
/** @type {(zip: Blob) => Promise<any>} */
export const importHistory = (zip) => post("api/me/import", zip);
export const deleteHistory = () => post("api/me/delete");
export const privateLink = () => post("api/me/link");
export const renewPrivateLink = () => post("api/me/link/renew");
/** @param {string} secret */
export const lookAtPrivateLink = (secret) => post("api/me/link/look", { secret });
/** @param {string} secret */
export const usePrivateLink = (secret) => post("api/me/link/use", { secret });

// Split's scores.

export const scoringTables = () => get("api/scoring");
/** @param {unknown} pad */
export const addUpPad = (pad) => post("api/pad", pad);
