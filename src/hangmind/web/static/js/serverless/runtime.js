// On a static site, requests go to Python in a web worker. This shows how its start is going.

import { $, show, write } from "../dom.js";
import { url } from "../links.js";
import { settings } from "../settings.js";
import { carried, carry, warnOnce } from "../tab.js";
import { locale, tr } from "../text.js";

const WORKER = new URL("./worker.js", import.meta.url);
const IDLE_MS = 2000;
const waiting = new Map();
let lastId = 0;
let idleTimer;
let connection = null;

function explain({ failure, detail }) {
  if (failure === "download") {
    return tr("Part of the game could not be downloaded. Check the connection, and try again.");
  }
  if (failure === "browser") {
    return tr("This browser cannot run the game. Try a recent Chrome, Edge, Firefox or Safari.");
  }
  return tr("The game failed: {reason}", { reason: detail.trim().split("\n").at(-1) });
}

function stop(news) {
  connection = Promise.reject(news);
  connection.catch(() => {});
  write({ "runtime-problem": explain(news) });
  show({ "runtime-loading": false, "runtime-failure": true });
  for (const id of waiting.keys()) settle({ id, ...news });
}

function settle(reply) {
  waiting.get(reply.id)?.(reply);
  waiting.delete(reply.id);
}

function hear({ data: news }) {
  if (news.id) settle(news);
  else if (news.dead) stop(news);
  else if (news.ready) {
    show({ "runtime-loading": false });
    whenIdle(keepForOffline);
  } else {
    show({ "runtime-loading": true });
    if (news.progress === null) $("runtime-progress").removeAttribute("value");
    else $("runtime-progress").value = news.progress;
  }
}

/** A shared worker outlives a page where the browser allows it, and Python then starts once. */
function open(build) {
  const options = { type: "module", name: `hangmind ${build}`, extendedLifetime: true };
  try {
    const worker = new SharedWorker(WORKER, options);
    return [worker, worker.port];
  } catch {
    const worker = new Worker(WORKER, options);
    return [worker, worker];
  }
}

function connect() {
  if (!globalThis.WebAssembly || !globalThis.Worker) return stop({ failure: "browser" });
  const [worker, port] = open(settings.build);
  worker.onerror = () => stop({ failure: "download" });
  port.onmessage = hear;
  connection = Promise.resolve(port);
}

/** After a pause in the requests, so that `work` competes with none. */
function whenIdle(work) {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(() => (waiting.size ? whenIdle(work) : work()), IDLE_MS);
}

function keepForOffline() {
  try {
    navigator.serviceWorker?.register(url("service-worker.js")).catch(() => {});
  } catch {
    // Storage is blocked, which is said when the first game is stored.
  }
}

/** Records that storage refused travel with the tab, until a later write succeeds. */
function keep(unsaved) {
  const refused = Object.keys(unsaved).length > 0;
  if (refused || carried().unsaved) carry({ unsaved });
  if (refused) {
    warnOnce(tr("This browser cannot store games, so they last only as long as this tab."));
  }
}

/** Like `fetch`, for the routes of the server. */
export async function fetchFromWorker(path, { method = "GET", body = "" } = {}) {
  const content = new Uint8Array(await new Blob([body]).arrayBuffer());
  const id = ++lastId;
  const request = { id, method, path, content, language: locale, root: url("") };
  const reply = await connection.then(
    (port) =>
      new Promise((resolve) => {
        waiting.set(id, resolve);
        port.postMessage({ ...request, unsaved: carried().unsaved });
      }),
    (news) => news,
  );
  if (reply.failure) return response({ error: { code: "failed", message: explain(reply) } }, 503);
  keep(reply.unsaved);
  if (reply.written && Object.keys(reply.written).length) askToPersist();
  return response(reply.body, reply.status);
}

// Safari 16 has no Response.json.
const response = (body, status) => new Response(JSON.stringify(body), { status });

/** Or a browser may clear the games when it is short of room. Firefox asks, so do this only once. */
function askToPersist() {
  if (carried().askedToPersist) return;
  carry({ askedToPersist: true });
  navigator.storage?.persist?.().catch(() => {});
}

$("runtime-retry").addEventListener("click", () => location.reload());
// Another game or challenge in the same tab differs only in the fragment.
addEventListener("hashchange", () => location.reload());
// A page that comes back from the back-forward cache may have lost its worker.
addEventListener("pageshow", (event) => event.persisted && connect());
try {
  let controller = navigator.serviceWorker?.controller;
  navigator.serviceWorker?.addEventListener("controllerchange", () => {
    if (controller) location.reload();
    controller = navigator.serviceWorker.controller;
  });
} catch {
  // With storage blocked there is no service worker, and so no update to follow.
}
connect();
