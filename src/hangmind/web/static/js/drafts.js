// What the page that makes a challenge shares with the page that changes one.

import { upload } from "./api.js";
import { valuesOf } from "./forms.js";
import { link } from "./links.js";
import { remember } from "./memory.js";
import { locale, tr } from "./text.js";

/** The rows of a list. `query` has its language, and any file's name or overrides. */
export const readList = (content, { name = tr("your text"), ...query }) =>
  upload(`/site/readings?${new URLSearchParams({ name, ...query })}`, content);

/** The challenge that a form and its editor hold, as the server takes it. */
export function draftOf(form, { entries }) {
  const { title, language, theme, lives, clues_shown, time_limit, points } = valuesOf(form);
  const numbers = { lives: Number(lives), time_limit: time_limit ? Number(time_limit) : null };
  return { title, language, theme, clues_shown, points, ...numbers, entries };
}

/** List a challenge among those made in this browser. `made` is the server's answer to `draft`. */
export function rememberMade(made, { title, entries }) {
  const isUntitled = !title.trim() || title === tr("A word challenge");
  const first = isUntitled ? entries.slice(0, 3).map(({ word }) => word) : [];
  const details = { key: made.results_key, title: made.title, words: entries.length, first };
  remember((memory) => {
    const known = memory.made.find(({ key }) => key === details.key);
    if (known) Object.assign(known, details);
    else memory.made.unshift({ ...details, at: Date.now() });
  });
}

export function openMade(made, draft) {
  rememberMade(made, draft);
  location.assign(link("results", made.results_key));
}

/** Name each language in that of the screens too, so that it can be found among a hundred. */
export function nameLanguages(menu) {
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
