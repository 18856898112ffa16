import { following, post } from "../api.js";
import { Corrections } from "../corrections.js";
import { $, element, onUse, show, toast, write } from "../dom.js";
import { draftOf, nameLanguages, openMade, readList } from "../drafts.js";
import { Editor } from "../editor.js";
import { fill, ownLanguage, valuesOf } from "../forms.js";
import { link } from "../links.js";
import { recall } from "../memory.js";
import { Overrides } from "../overrides.js";
import { locale, tr, trPlural } from "../text.js";

const MOST_SKIPPED = 50;

const form = $("challenge");
const draft = history.state ?? {};
/** An upload, as `{ name, bytes }`. While there is one, it takes the place of the text box. */
let file = draft.file ?? null;
let reading = null;
let mustRead = true;
let skipped = [];
/** The corrections that the rows on the screen belong to. */
let rowsAreFrom = null;

const corrections = {
  secret: new Corrections(draft.corrections?.secret),
  list: new Corrections(draft.corrections?.list),
};
const editor = new Editor(correct);
const overrides = new Overrides(draft.overrides ?? {}, readAgain);

const isList = () => form.elements.kind.value === "list";

function checkSize({ size }) {
  const largest = Number($("file").dataset.largest);
  if (size > largest) {
    throw new Error(tr("That is over the limit of {size} MB.", { size: largest / 1e6 }));
  }
}

/** What the form holds; null if nothing yet. A lone secret is taken just as it was typed. */
function fetchReading({ secret, clue, words, language }) {
  if (!isList()) return secret.trim() ? { rows: [{ word: secret.trim(), clue, place: "" }] } : null;
  if (!file && !words.trim()) return null;
  const content = new Blob([file?.bytes ?? words]);
  checkSize(content);
  return readList(content, { ...overrides.values, name: file?.name, language });
}

async function read() {
  mustRead = false;
  const values = valuesOf(form);
  try {
    reading = await fetchReading(values);
  } catch (error) {
    [reading, mustRead] = [null, true];
    throw error;
  } finally {
    const paragraphs = (texts, style) => texts.map((text) => element("p", { class: style }, text));
    $("notes").replaceChildren(
      ...paragraphs(reading?.cautions ?? [], "notice"),
      ...paragraphs(reading?.notes ?? [], "soft small"),
    );
    drawRows(values);
    overrides.draw(reading);
    show({ reading, overrides: isList() && (file || form.elements.words.value.trim()) });
  }
}

/** `values` are those of the form when the list was read. */
function drawRows({ kind, words }) {
  const text = kind === "list" && !file ? words : "";
  const source = [text, reading?.layout, overrides.values.separator].join();
  rowsAreFrom = reading && corrections[kind];
  const rows = rowsAreFrom?.applyTo(reading, source) ?? [];
  const isSkipped = (row) => row.skipped && !row.mended;
  skipped = rows.filter((row) => isSkipped(row) && !row.dropped);
  editor.draw(
    rows.filter((row) => !isSkipped(row)),
    kind === "list",
  );
  const items = skipped.slice(0, MOST_SKIPPED).map((row) => skippedItem(row, { kind, words }));
  $("skipped").replaceChildren(...items);
  const unused = rowsAreFrom?.unused;
  const setAside =
    unused &&
    trPlural(
      "Your changes to {count} row do not fit this reading, and are set aside.",
      "Your changes to {count} rows do not fit this reading, and are set aside.",
      unused,
    );
  write({ "set-aside": setAside || "" });
}

function skippedItem(row, values) {
  const mend = element("button", { class: "button quiet", type: "button" }, tr("Mend it"));
  mend.addEventListener("click", () => {
    rowsAreFrom.note(row, { mended: true });
    drawRows(values);
    editor.focus(editor.rows.findIndex(({ index }) => index === row.index));
    update();
  });
  const why = tr("Line {line}, “{text}”, was skipped: {reason}.", row.skipped);
  return element("li", {}, element("span", {}, why), mend);
}

function correct(row, change) {
  rowsAreFrom.note(row, change);
  update();
}

function tally() {
  if (!reading) return tr("Your words appear here as you type.");
  const [words, { repeats }] = [editor.entries, reading];
  const clues = words.filter(({ clue }) => clue.trim()).length;
  return [
    trPlural(
      "{count} word, {clues} with a clue.",
      "{count} words, {clues} with a clue.",
      words.length,
      { clues },
    ),
    skipped.length && trPlural("{count} line skipped.", "{count} lines skipped.", skipped.length),
    repeats && trPlural("{count} repeat dropped.", "{count} repeats dropped.", repeats),
  ]
    .filter(Boolean)
    .join(" ");
}

const update = following(async () => {
  try {
    if (mustRead) await read();
    await editor.preview(valuesOf(form));
    write({ tally: tally(), fault: "" });
  } catch (error) {
    write({ tally: "", fault: error.message });
    write({ warning: "", "title-warning": "", "clue-warning": "" });
  }
});

function readAgain() {
  mustRead = true;
  show({
    "secret-fields": !isList(),
    "list-fields": isList() && !file,
    "file-fields": isList() && file,
  });
  write({ "file-name": file && tr("From the file {name}", { name: file.name }) });
  update();
}

// The draft rides on this page's entry in the history, so that reload and Back keep it.
function keepDraft() {
  const kept = { values: valuesOf(form), file, corrections, overrides: overrides.values };
  history.replaceState(kept, "");
}

/** What was decided about one list should not touch the next. */
function forgetChanges() {
  if (corrections.list.all.length || Object.values(overrides.values).some(Boolean)) {
    toast(tr("Your changes to the earlier list were cleared."));
  }
  corrections.list = new Corrections();
  overrides.values = {};
}

function useFile(chosen) {
  file = chosen;
  forgetChanges();
  readAgain();
  (file ? $("drop-file") : form.elements.words).focus();
  keepDraft();
}

const linesOf = (text) => text.split("\n").filter((line) => line.trim());

/** Text that replaces all of the old is a new list, unless it only adds lines to that. */
function watchForNewList(box) {
  let replaced = null;
  box.addEventListener("beforeinput", () => {
    const staying = box.value.slice(0, box.selectionStart) + box.value.slice(box.selectionEnd);
    replaced = staying.trim() ? null : box.value;
  });
  box.addEventListener("input", () => {
    const [before, lines] = [linesOf(replaced ?? ""), linesOf(box.value)];
    const isLonger = lines.length > before.length && before.every((line) => lines.includes(line));
    if (!box.value || (replaced && !isLonger)) forgetChanges();
  });
}

watchForNewList(form.elements.words);
form.elements.title.addEventListener("input", update);
$("source").addEventListener("input", readAgain);
form.addEventListener("change", keepDraft);
addEventListener("beforeunload", keepDraft);
// Enter in this field should not make the links.
$("separator").addEventListener("keydown", (event) => {
  if (event.key === "Enter") event.preventDefault();
});

$("file").addEventListener("change", async () => {
  const [chosen] = $("file").files;
  if (!chosen) return;
  try {
    checkSize(chosen);
    useFile({ name: chosen.name, bytes: await chosen.arrayBuffer() });
  } catch (error) {
    toast(error.message);
  }
  $("file").value = "";
});
onUse($("drop-file"), () => useFile(null));

onUse(form, async () => {
  await update();
  if (!editor.entries.length) {
    form.elements[isList() ? "words" : "secret"].focus();
    throw new Error($("fault").textContent || tr("A challenge needs at least one word."));
  }
  editor.checkRows();
  const sent = draftOf(form, editor);
  openMade(await post("/site/challenges", sent), sent);
});

if ($("reopening")) {
  onUse($("reopening"), () => {
    const code = $("reopening").elements.link.value.trim().split("#").at(-1);
    location.assign(link("results", code));
  });
}

/** An untitled challenge goes by its first words. The first release kept nothing but a title. */
function madeItem({ key, title, at, words, first = [] }) {
  const name = first.length ? first.join(", ") + (words > first.length ? ", …" : "") : title;
  const date = new Date(at).toLocaleString(locale, { dateStyle: "medium", timeStyle: "short" });
  const details = at && trPlural("{count} word, {date}", "{count} words, {date}", words, { date });
  return element(
    "li",
    {},
    element("a", { href: link("results", key), dir: "auto" }, name),
    element("span", { class: "soft small" }, details),
  );
}

$("made-list").replaceChildren(...recall().made.map(madeItem));
show({ content: true, made: recall().made.length });
nameLanguages(form.elements.language);
fill(form, draft.values ?? { language: ownLanguage() });
readAgain();
