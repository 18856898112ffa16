import { following, post, upload } from "../api.js";
import { $, element, onUse, show, toast, write } from "../dom.js";
import { fill, ownLanguage, valuesOf } from "../forms.js";
import { link } from "../links.js";
import { recall, remember } from "../memory.js";
import { Overrides } from "../overrides.js";
import { focusRow, Rows } from "../rows.js";
import { locale, tr, trPlural } from "../text.js";

const form = $("challenge");
const draft = history.state ?? {};
/** An upload, as `{ name, bytes }`. While there is one, it takes the place of the text box. */
let file = draft.file ?? null;
let reading = null;
let mustRead = true;
let unplayable = null;

const rows = new Rows(draft.edits ?? {}, () => update());
const overrides = new Overrides(draft.overrides ?? {}, readAgain);

const isList = () => form.elements.kind.value === "list";
const entries = () => rows.kept.map(({ word, clue }) => ({ word, clue }));

function checkSize({ size }) {
  const largest = Number($("file").dataset.largest);
  if (size > largest) {
    throw new Error(tr("That is over the limit of {size} MB.", { size: largest / 1e6 }));
  }
}

/** What the form holds; null if nothing yet. A lone secret is taken just as it was typed. */
function fetchReading({ secret, clue, words, language }) {
  if (!isList()) return secret.trim() ? { entries: [{ word: secret.trim(), clue }] } : null;
  if (!file && !words.trim()) return null;
  const content = new Blob([file?.bytes ?? words]);
  const query = { ...overrides.values, name: file?.name ?? tr("your text"), language };
  checkSize(content);
  return upload(`/site/readings?${new URLSearchParams(query)}`, content);
}

async function read() {
  mustRead = false;
  try {
    reading = await fetchReading(valuesOf(form));
  } catch (error) {
    [reading, mustRead] = [null, true];
    throw error;
  } finally {
    const paragraphs = (texts, style) => texts.map((text) => element("p", { class: style }, text));
    $("notes").replaceChildren(
      ...paragraphs(reading?.cautions ?? [], "notice"),
      ...paragraphs(reading?.notes ?? [], "soft small"),
    );
    rows.draw(reading, isList());
    overrides.draw(reading);
    show({ reading, overrides: isList() && (file || form.elements.words.value.trim()) });
  }
}

function tally() {
  if (!reading) return tr("Your words appear here as you type.");
  const [words, skipped, { repeats }] = [entries(), rows.skipped.length, reading];
  const clues = words.filter(({ clue }) => clue.trim()).length;
  return [
    trPlural(
      "{count} word, {clues} with a clue.",
      "{count} words, {clues} with a clue.",
      words.length,
      { clues },
    ),
    skipped && trPlural("{count} line skipped.", "{count} lines skipped.", skipped),
    repeats && trPlural("{count} repeat dropped.", "{count} repeats dropped.", repeats),
  ]
    .filter(Boolean)
    .join(" ");
}

/** Show each clue as players will see it, and whatever would spoil the game. */
async function preview() {
  const [{ title, language }, { kept }] = [valuesOf(form), rows];
  const seen = kept.length
    ? await post("/site/previews", { entries: entries(), title, language })
    : {};
  kept.forEach(({ clue, remark }, index) => {
    const [shown, fault] = [seen.clues[index], seen.faults[index]];
    const isNews = shown.split("…").length > clue.split("…").length || (shown && !isList());
    remark.textContent = fault ?? (isNews ? tr("Players see: {clue}", { clue: shown }) : "");
    remark.classList.toggle("wrong", Boolean(fault));
  });
  unplayable = kept.find((_, index) => seen.faults[index]);
  write({ warning: seen.keyboard_warning, "title-warning": seen.title_warning });
}

const update = following(async () => {
  try {
    if (mustRead) await read();
    await preview();
    write({ tally: tally(), fault: "" });
  } catch (error) {
    write({ tally: "", fault: error.message, warning: "", "title-warning": "" });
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
  const kept = { values: valuesOf(form), file, edits: rows.edits, overrides: overrides.values };
  history.replaceState(kept, "");
}

/** What was decided about one list should not touch the next. */
function forgetChanges() {
  rows.edits = {};
  overrides.values = {};
}

function useFile(chosen) {
  file = chosen;
  forgetChanges();
  readAgain();
  (file ? $("drop-file") : form.elements.words).focus();
  keepDraft();
}

form.elements.words.addEventListener("input", ({ target }) => target.value || forgetChanges());
form.elements.title.addEventListener("input", update);
$("source").addEventListener("input", readAgain);
form.addEventListener("change", keepDraft);
addEventListener("beforeunload", keepDraft);
// Enter after mending a row should not make the links.
$("preview").addEventListener("keydown", (event) => {
  if (event.key === "Enter" && event.target.matches("input")) event.preventDefault();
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
  if (!entries().length) {
    form.elements[isList() ? "words" : "secret"].focus();
    throw new Error($("fault").textContent || tr("A challenge needs at least one word."));
  }
  if (unplayable) focusRow(unplayable);
  const { title, language, theme, lives, clues_shown } = valuesOf(form);
  const sent = { title, language, theme, lives: Number(lives), clues_shown, entries: entries() };
  const made = await post("/site/challenges", sent);
  remember((memory) => {
    const first = title.trim() ? [] : sent.entries.slice(0, 3).map(({ word }) => word);
    const details = { at: Date.now(), words: sent.entries.length, first };
    memory.made.unshift({ key: made.results_key, title: made.title, ...details });
  });
  location.assign(link("results", made.results_key));
});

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

/** Name each language in that of the screens too, so that it can be found among a hundred. */
function nameLanguages(menu) {
  const { compare } = new Intl.Collator(locale, { sensitivity: "base" });
  const names = new Intl.DisplayNames(locale, { type: "language", fallback: "none" });
  for (const option of menu.options) {
    const [own, name] = [option.text, names.of(option.value) ?? option.text];
    option.text = compare(name, own) === 0 ? own : `${name} · ${own}`;
  }
  const { value } = menu;
  menu.append(...[...menu.options].sort((a, b) => compare(a.text, b.text)));
  menu.value = value;
}

$("made-list").replaceChildren(...recall().made.map(madeItem));
show({ content: true, made: recall().made.length });
nameLanguages(form.elements.language);
fill(form, draft.values ?? { language: ownLanguage() });
readAgain();
