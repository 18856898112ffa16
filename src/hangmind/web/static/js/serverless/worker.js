// The web worker: it starts Python, and puts the pages' requests to it. It knows no rules.

import { read, write } from "./store.js";

const ROOT = new URL("../../../", import.meta.url);
const HOME = "/hangmind";
/** What Pyodide's two large files unpack to. It only scales the bar of progress. */
const RUNTIME_BYTES = 12_100_000;

const ports = new Set();
const plainFetch = fetch;
let received = 0;
let starting = null;
let queue = Promise.resolve();

class DownloadFailure extends Error {}
class Unsupported extends Error {}

const tell = (news) => {
  for (const port of ports) port.postMessage(news);
};

async function download(address, options) {
  const response = await plainFetch(new URL(address, ROOT), options).catch(() => null);
  if (!response?.ok) throw new DownloadFailure(address);
  return response;
}

/**
 * A `fetch` that also stores its answer where the service worker looks. That worker cannot do this
 * itself, as on a first visit it comes only after the first game has begun.
 */
const keeping = (build) => async (address, options) => {
  const response = await download(address, options);
  try {
    const cache = await caches.open(`hangmind ${ROOT} ${build}`);
    const whole = new URL(address, ROOT);
    if (!(await cache.match(whole, { ignoreVary: true }))) await cache.put(whole, response.clone());
  } catch {
    // A store that is full or blocked costs no answer.
  }
  return response;
};

async function bytesOf(address, fetcher = fetch) {
  const content = await (await fetcher(address)).arrayBuffer().catch(() => null);
  if (!content) throw new DownloadFailure(address);
  return new Uint8Array(content);
}

/** Pyodide reports neither its progress nor a failure to start, so what it calls is watched. */
function watchStart(onFailure) {
  async function count(reader) {
    for (let part = await reader.read(); !part.done; part = await reader.read()) {
      received += part.value.length;
      tell({ progress: Math.min(received / RUNTIME_BYTES, 1) * 0.9 });
    }
  }
  self.fetch = async (address, options) => {
    const response = await download(address, options).catch(onFailure);
    count(response.clone().body.getReader()).catch(() => onFailure(new DownloadFailure(address)));
    return response;
  };
  const { instantiateStreaming } = WebAssembly;
  WebAssembly.instantiateStreaming = async (fetching, imports) => {
    const response = await fetching;
    // Streaming is quicker, but needs this type, which some hosts do not know.
    const compiling =
      response.headers.get("Content-Type") === "application/wasm"
        ? instantiateStreaming(response, imports)
        : response.arrayBuffer().then((content) => WebAssembly.instantiate(content, imports));
    return compiling.catch((error) => {
      onFailure(error instanceof TypeError ? new DownloadFailure() : new Unsupported(error));
      throw error;
    });
  };
}

async function loadPython(site) {
  const [{ loadPyodide }, { default: createPyodideModule }] = await Promise.all(
    site.scripts.map((address) => import(new URL(address, ROOT))),
  ).catch((error) => {
    throw error instanceof SyntaxError ? new Unsupported(error) : new DownloadFailure();
  });
  const indexURL = new URL(site.pyodide, ROOT).href;
  return loadPyodide({ indexURL, createPyodideModule, env: { PYTHONPATH: HOME } });
}

async function start() {
  const site = await (await download("site.json", { cache: "no-cache" })).json();
  const [pyodide, code] = await new Promise((resolve, reject) => {
    watchStart(reject);
    Promise.all([loadPython(site), bytesOf("python/hangmind.zip", download)]).then(resolve, reject);
  });
  self.fetch = keeping(site.build);
  pyodide.unpackArchive(code, "zip", { extractDir: HOME });
  const respond = pyodide.runPython(`
    import importlib, sys
    importlib.invalidate_caches()
    sys.dont_write_bytecode = True
    import hangmind.web.challenges, hangmind.web.games, hangmind.web.site.worker
    hangmind.web.site.worker.respond`);
  return { site, pyodide, respond };
}

function started() {
  starting ??= start();
  return starting;
}

/** Get the data file or the library that Python lacked. */
async function supply({ needs, name }, { site, pyodide }) {
  const address = needs === "file" ? name.replace(HOME, "python") : `python/${name}.zip`;
  if (name === "numpy" && site.numpy) {
    await pyodide.loadPackage(site.numpy.endsWith(".whl") ? `${ROOT}${site.numpy}` : site.numpy);
    if (!pyodide.loadedPackages.numpy) throw new DownloadFailure(name);
  } else if (!site.files.includes(address)) {
    throw new Error(`This site was built without ${name}.`);
  } else if (needs === "file") {
    pyodide.FS.mkdirTree(name.slice(0, name.lastIndexOf("/")));
    pyodide.FS.writeFile(name, await bytesOf(address));
  } else {
    pyodide.unpackArchive(await bytesOf(address), "zip", { extractDir: HOME });
  }
  pyodide.runPython("importlib.invalidate_caches()");
}

/** `unsaved` holds the records that storage refused, which the tab carries from page to page. */
async function answer({ id, content, unsaved, ...request }) {
  const python = await started();
  const records = { ...unsaved };
  const supplied = new Set();
  for (;;) {
    const reply = JSON.parse(python.respond(JSON.stringify({ ...request, records }), content));
    if (!reply.needs) {
      const changed = { ...unsaved, ...reply.written };
      return { ...reply, unsaved: (await write(changed)) ? {} : changed };
    }
    if (supplied.has(reply.name)) throw new Error(`${reply.name} cannot be loaded.`);
    supplied.add(reply.name);
    if (reply.needs === "record") records[reply.name] = await read(reply.name);
    else {
      tell({ progress: null });
      await supply(reply, python).finally(() => tell({ ready: true }));
    }
  }
}

/** One request at a time, across all tabs, so that no move overwrites another. */
function inTurn(work) {
  const locked = () => navigator.locks.request("hangmind", work);
  // Without locks, as on plain HTTP or with storage blocked, this worker's own queue must do.
  const usable = async () => navigator.locks?.query().catch(() => null);
  const result = queue.then(async () => ((await usable()) ? locked() : work()));
  queue = result.catch(() => {});
  return result;
}

function failure(error) {
  if (error instanceof DownloadFailure) return { failure: "download" };
  if (error instanceof Unsupported) return { failure: "browser" };
  return { failure: "fault", detail: String(error.message) };
}

function serve(port) {
  ports.add(port);
  port.onmessage = async ({ data }) => {
    const reply = await started()
      .then(() => inTurn(() => answer(data)))
      .catch(failure);
    port.postMessage({ id: data.id, ...reply });
  };
  started().then(
    () => port.postMessage({ ready: true }),
    (error) => {
      tell({ ...failure(error), dead: true });
      self.close(); // a browser remembers a failed import, so a retry needs a new worker
    },
  );
}

if ("onconnect" in self) self.onconnect = (event) => serve(event.ports[0]);
else serve(self);
