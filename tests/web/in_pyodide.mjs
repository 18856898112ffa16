// Prints transcript.py's transcript, made by the Python and the data of the site in a folder.

import { readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { loadPyodide } from "pyodide";

const folder = process.argv[2];
const site = JSON.parse(readFileSync(`${folder}/site.json`));
const pyodide = await loadPyodide({ env: { PYTHONPATH: "/site" } });
await pyodide.loadPackage(`${folder}/${site.numpy}`, { messageCallback: () => {} });
for (const name of site.files.filter((each) => each.startsWith("python/"))) {
  const content = new Uint8Array(readFileSync(`${folder}/${name}`));
  const path = name.replace("python", "/site");
  if (name.endsWith(".zip")) pyodide.unpackArchive(content, "zip", { extractDir: "/site" });
  else {
    pyodide.FS.mkdirTree(path.slice(0, path.lastIndexOf("/")));
    pyodide.FS.writeFile(path, content);
  }
}
pyodide.runPython("import importlib; importlib.invalidate_caches()");
pyodide.runPython(readFileSync(fileURLToPath(new URL("transcript.py", import.meta.url)), "utf8"));
process.stdout.write(pyodide.runPython("transcript()"));
