import { following, post, upload } from "../api.js";
import { $, element, onUse, show, write } from "../dom.js";
import { fill, ownLanguage, valuesOf } from "../forms.js";
import { recall, remember } from "../memory.js";
import { counted } from "../text.js";

const form = $("challenge");
let entries = [];

function draw(reading) {
  const { skipped, notes, repeats } = reading;
  const clues = reading.entries.filter(({ clue }) => clue).length;
  const tally = [
    `${counted(reading.entries.length, "word")}, ${clues || "none"} with a clue.`,
    skipped.length && `${counted(skipped.length, "line")} skipped.`,
    repeats && `${counted(repeats, "repeat")} dropped.`,
  ];
  write({ tally: tally.filter(Boolean).join(" "), fault: "" });
  const skip = ({ line, text, reason }) =>
    element("li", {}, element("strong", {}, `Line ${line}, “${text}”: `), `${reason}.`);
  const entry = ({ word, clue }) =>
    element("li", {}, element("strong", {}, word), element("span", { class: "soft" }, clue));
  $("reading").replaceChildren(
    skipped.length
      ? element("ul", { class: "notice", "aria-label": "Skipped" }, ...skipped.map(skip))
      : "",
    element("ol", { class: "entries", "aria-label": "Words" }, ...reading.entries.map(entry)),
    ...notes.map((note) => element("p", { class: "soft small" }, note)),
  );
}

async function readList(content, name, language) {
  // The server would hang up on a large upload before the browser had read its refusal.
  const largest = Number($("file").dataset.largest);
  if (content.size > largest) throw new Error(`That is over the limit of ${largest / 1e6} MB.`);
  return upload(`/site/readings?${new URLSearchParams({ name, language })}`, content);
}

/** What the form holds; null if nothing yet. A lone secret is taken just as it was typed. */
function fetchReading({ kind, secret, clue, words, language }) {
  const [file] = $("file").files;
  if (kind === "secret") {
    const entry = { word: secret.trim(), clue: clue.trim() };
    return entry.word ? { entries: [entry], skipped: [], notes: [], repeats: 0 } : null;
  }
  if (file) return readList(file, file.name, language);
  return words.trim() ? readList(new Blob([words]), "your text", language) : null;
}

const read = following(async () => {
  const values = valuesOf(form);
  show({ "secret-fields": values.kind === "secret", "list-fields": values.kind === "list" });
  try {
    const reading = await fetchReading(values);
    entries = reading?.entries ?? [];
    if (reading) draw(reading);
    else write({ tally: "Your words appear here as you type.", fault: "" });
  } catch (error) {
    entries = [];
    write({ tally: "", fault: error.message });
  }
  show({ reading: entries.length });
});

form.addEventListener("input", ({ target }) => {
  if (target.name === "words") $("file").value = "";
  if ($("source").contains(target)) read();
});

// The draft rides on this page's entry in the history, so that reload and Back keep it.
form.addEventListener("change", () => history.replaceState(valuesOf(form), ""));
addEventListener("beforeunload", () => history.replaceState(valuesOf(form), ""));

onUse(form, async () => {
  await read();
  if (!entries.length) {
    form.elements[form.elements.kind.value === "list" ? "words" : "secret"].focus();
    throw new Error("A challenge needs at least one word.");
  }
  const { title, language, theme, lives, clues_shown } = valuesOf(form);
  const rules = { title, language, theme, lives: Number(lives), clues_shown };
  const made = await post("/site/challenges", { ...rules, entries });
  remember((memory) => memory.made.unshift({ key: made.results_key, title: made.title }));
  location.assign(`/results/${made.results_key}`);
});

const link = ({ key, title }) =>
  element("li", {}, element("a", { href: `/results/${key}` }, title));
$("made-list").replaceChildren(...recall().made.map(link));
show({ made: recall().made.length });
fill(form, history.state ?? { language: ownLanguage() });
read();
