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

const tell = (news) => {
  for (const port of ports) port.postMessage(news);
};

async function download(address, options) {
  const response = await plainFetch(new URL(address, ROOT), options).catch(() => null);
  if (!response?.ok) throw new DownloadFailure(address);
  return response;
}

async function bytesOf(address) {
  const content = await (await download(address)).arrayBuffer().catch(() => null);
  if (!content) throw new DownloadFailure(address);
  return new Uint8Array(content);
}

/** Pyodide reports neither its progress nor a failed download, so its fetches are watched. */
function watchFetches(onFailure) {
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
}

async function start() {
  const site = await (await download("site.json", { cache: "no-cache" })).json();
  const folder = new URL(site.pyodide, ROOT);
  const [pyodide, code] = await new Promise((resolve, reject) => {
    watchFetches(reject);
    const loading = import(new URL("pyodide.mjs", folder))
      .catch(() => Promise.reject(new DownloadFailure(folder)))
      .then(({ loadPyodide }) => loadPyodide({ indexURL: folder.href, env: { PYTHONPATH: HOME } }));
    Promise.all([loading, bytesOf("python/hangmind.zip")]).then(resolve, reject);
  });
  self.fetch = plainFetch;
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

const failure = (error) => ({
  failure: error instanceof DownloadFailure ? "download" : "fault",
  detail: String(error.message),
});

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
