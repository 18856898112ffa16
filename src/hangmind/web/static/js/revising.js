// The part of the maker's private page where the challenge is changed, copied or downloaded.

import { following, get, post } from "./api.js";
import { $, element, onUse, toast, write } from "./dom.js";
import { draftOf, nameLanguages, openMade, readList, rememberMade } from "./drafts.js";
import { Editor } from "./editor.js";
import { fill, valuesOf } from "./forms.js";
import { pageId } from "./links.js";
import { tr } from "./text.js";

const PATH = `/site/drafts/${pageId}`;

const form = $("challenge");
const editor = new Editor(() => update());
let revision = 0;
let saved = "";

const draft = () => draftOf(form, editor);

const isChanged = () => JSON.stringify(draft()) !== saved;

const update = following(async () => {
  write({ unsaved: isChanged() ? tr("Your changes are not saved yet.") : "" });
  try {
    await editor.preview(valuesOf(form));
    write({ fault: "" });
  } catch (error) {
    write({ fault: error.message });
  }
});

async function load() {
  const stored = await get(PATH);
  fill(form, stored.draft);
  editor.draw(stored.draft.entries);
  [revision, saved] = [stored.revision, JSON.stringify(draft())];
  update();
}

async function save(onSaved) {
  await update();
  editor.checkRows();
  // Whatever was typed meanwhile would be lost when the saved challenge is drawn.
  form.inert = true;
  try {
    await send(draft(), onSaved);
  } finally {
    form.inert = false;
    $("save").focus();
  }
}

async function send(sent, onSaved) {
  const made = await post(PATH, { draft: sent, revision });
  saved = JSON.stringify(sent);
  if (made.results_key !== pageId) return openMade(made, sent);
  rememberMade(made, sent);
  await load();
  await onSaved();
  toast(tr("Saved. The link is the same."));
}

async function download() {
  const { name, text } = await post("/site/lists", draft());
  const address = URL.createObjectURL(new Blob([text], { type: "text/csv" }));
  element("a", { href: address, download: name }).click();
  if (editor.entries.some(({ hidden, shown }) => hidden?.length || shown?.length)) {
    toast(tr("The file has each clue whole, without your choices of what to hide."));
  }
}

/** A field would run several lines together, so they are read as a list and added as rows. */
async function pasteList(event) {
  const text = event.clipboardData.getData("text");
  if (!event.target.matches(".word") || !text.trim().includes("\n")) return;
  event.preventDefault();
  try {
    const { rows } = await readList(text, { language: form.elements.language.value });
    for (const row of rows) editor.add(row);
    update();
  } catch (error) {
    toast(error.message);
  }
}

async function copyForAnotherClass() {
  if (isChanged()) {
    $("save").focus();
    throw new Error(tr("Your changes are not saved yet."));
  }
  const title = prompt(tr("Title of the copy, which players see"), form.elements.title.value);
  if (title === null) return;
  const copy = { ...draft(), title: title.slice(0, form.elements.title.maxLength) };
  openMade(await post("/site/challenges", copy), copy);
}

export async function openRevising(onSaved) {
  nameLanguages(form.elements.language);
  await load();
  $("rules").addEventListener("input", update);
  onUse($("to-editor"), () => {
    form.scrollIntoView();
    $("editor-title").focus();
  });
  $("entries").addEventListener("paste", pasteList);
  onUse($("add-word"), () => editor.add());
  onUse(form, () => save(onSaved));
  onUse($("download-list"), download);
  if ($("copy-challenge")) onUse($("copy-challenge"), copyForAnotherClass);
  addEventListener("beforeunload", (event) => isChanged() && event.preventDefault());
}
