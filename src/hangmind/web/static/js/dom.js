// Building and changing the page. Text goes in only as text, never as markup.

import { tr } from "./text.js";

const TOAST_MS = 6000;
const PATIENCE_MS = 2000;
/** The two presses of a double click come sooner than this, and two that are meant come later. */
const DOUBLED_MS = 300;
let toastTimer;
let overdue = 0;

export const $ = (id) => document.getElementById(id);

/** An element. A name that starts with `--` sets a CSS variable; the others set attributes. */
export function element(tag, attributes = {}, ...children) {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (name.startsWith("--")) node.style.setProperty(name, value);
    else if (value != null) node.setAttribute(name, value);
  }
  node.append(...children.filter((child) => child || child === 0));
  return node;
}

export const meter = (share) => element("span", { class: "meter", "--share": share });

/** The parts of a text, in which a closing emoji, such as a picture clue, is large enough to see. */
export function pictured(text) {
  const [before, picture] = text.split(/([\p{Extended_Pictographic}\p{Regional_Indicator}]\S*)$/u);
  return [before, picture && element("span", { class: "emoji" }, picture)];
}

/** The parts of a sentence, in which `quoted` runs its own way and keeps its own punctuation. */
export function isolated(sentence, quoted) {
  const start = quoted ? sentence.lastIndexOf(quoted) : -1;
  if (start < 0) return [sentence];
  const [before, after] = [sentence.slice(0, start), sentence.slice(start + quoted.length)];
  return [before, element("bdi", {}, ...pictured(quoted)), after];
}

/** Show or hide elements by id: `show({ undo: game.can_undo })`. */
export function show(wanted) {
  for (const [id, visible] of Object.entries(wanted)) $(id).hidden = !visible;
}

/** Set texts by id. One that has not changed is left alone, so it is not announced again. */
export function write(texts) {
  for (const [id, text] of Object.entries(texts)) {
    if ($(id).textContent !== (text ?? "")) $(id).textContent = text;
  }
}

export function announce(text) {
  $("announcer").textContent = text;
}

export function toast(...parts) {
  $("problem").replaceChildren(...parts.filter(Boolean));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => $("problem").replaceChildren(), TOAST_MS);
}

/** Wait for `promise`, and say so if that takes long. */
export async function patiently(promise) {
  let late = false;
  const timer = setTimeout(() => {
    late = true;
    overdue += 1;
    write({ waiting: tr("Still waiting for an answer…") });
  }, PATIENCE_MS);
  try {
    return await promise;
  } finally {
    clearTimeout(timer);
    if (late) overdue -= 1;
    if (!overdue) write({ waiting: "" });
  }
}

/** Fill a page that needs the server; if that fails, say why in its place. */
export async function open(fill) {
  try {
    await patiently(fill());
    show({ content: true });
  } catch (error) {
    fail(error);
  }
}

export function fail({ code, message }) {
  // What somebody chose to do is not headed as an error.
  const title = {
    deleted: tr("The challenge was deleted"),
    removed: tr("These results were removed"),
  }[code];
  write({ "failure-title": title ?? tr("That did not open"), "failure-reason": message });
  show({ failure: true, content: false });
  $("failure-title").focus();
  announce(message);
}

/** Run `work` when a button is pressed or a form sent: once at a time, and with errors shown. */
export function onUse(node, work) {
  const isForm = node instanceof HTMLFormElement;
  let busy = false;
  node.addEventListener(isForm ? "submit" : "click", async (event) => {
    event.preventDefault();
    if (busy) return;
    const button = event.submitter ?? node;
    busy = true;
    button.setAttribute("aria-busy", "true");
    try {
      await patiently(work());
    } catch (error) {
      toast(error.message);
    } finally {
      busy = false;
      button.removeAttribute("aria-busy");
    }
  });
}

/** Run `work` for each press of a button that is meant to be pressed several times in a row. */
export function onEachPress(button, work) {
  let pressedAt = -Infinity;
  button.dataset.repeats = "";
  button.addEventListener("click", (event) => {
    if (event.timeStamp - pressedAt < DOUBLED_MS) return;
    pressedAt = event.timeStamp;
    work(event);
  });
}

/** Run `refresh` whenever the page comes back into view, from Back or from another tab. */
export function onReturn(refresh) {
  document.addEventListener("visibilitychange", () => document.hidden || refresh());
}

export async function copy(text) {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    // A page served to a room over plain HTTP has no clipboard API.
    const focused = document.activeElement;
    const field = element("textarea", { class: "unseen", readonly: "" }, text);
    focused.after(field);
    field.select();
    const copied = document.execCommand("copy");
    field.remove();
    focused.focus();
    if (!copied) throw new Error(tr("Copying is not allowed here. The text is: {text}", { text }));
  }
  toast(tr("Copied."));
}

// On a static site the fragment holds the page's id, which following this link would replace.
$("skip").addEventListener("click", (event) => {
  event.preventDefault();
  $("main").focus();
});

// Any page can be shown on a projector.
document.documentElement.classList.toggle(
  "large",
  new URLSearchParams(location.search).has("large"),
);

// By the second click of a double click, or a held key's second Enter, a button may mean
// something else: the answer to the next question, say.
for (const type of ["click", "keydown"]) {
  document.addEventListener(
    type,
    (event) => {
      const doubled = event.detail > 1 && !event.target.closest("[data-repeats]");
      const repeated = doubled || (event.repeat && event.key === "Enter");
      if (!repeated || !event.target.closest?.(".button, .keyboard")) return;
      event.preventDefault();
      event.stopPropagation();
    },
    { capture: true },
  );
}
