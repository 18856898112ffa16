// The control that chooses the language of the screens.

import { onReturn } from "./dom.js";
import { url } from "./links.js";
import { settings } from "./settings.js";
import { isPlainKey } from "./typing.js";

const YEAR = 365 * 24 * 60 * 60;
const control = document.getElementById("screen-language");
const offered = [...control.options].map((option) => option.value);

/** A static host cannot choose, so there each language has pages of its own: `game.de.html`. */
function switchTo(code) {
  if (!settings.serverless) return location.reload();
  const address = new URL(location);
  const [page] = address.pathname.split("/").at(-1).split(".");
  const name = `${page || "index"}${code === "en" ? "" : `.${code}`}.html`;
  address.pathname = new URL(url(name)).pathname;
  location.replace(address);
}

const chosen = () => document.cookie.match(/(?:^|; )language=(\w+)/)?.[1];

function preferred() {
  const codes = [chosen(), ...navigator.languages.map((tag) => tag.split("-")[0])];
  return codes.find((code) => offered.includes(code)) ?? "en";
}

function applyChoice() {
  const path = new URL(url("")).pathname.replace(/(.)\/$/, "$1");
  // biome-ignore lint/suspicious/noDocumentCookie: cookieStore needs HTTPS, which a room lacks
  document.cookie = `language=${control.value}; path=${path}; max-age=${YEAR}; samesite=lax`;
  switchTo(control.value);
}

control.addEventListener("change", applyChoice);
// The menu works as soon as it is drawn, which may be before this script arrives.
if (control.value !== settings.translation.code) applyChoice();

// A closed menu would take a typed letter for the start of a language's name, and choose that.
control.addEventListener("keydown", (event) => {
  if (isPlainKey(event) && /^\S$/u.test(event.key)) event.preventDefault();
});

/** Another language may have been chosen since this page was made: on a later page, or in a tab. */
function followChoice() {
  if (offered.includes(chosen()) && chosen() !== settings.translation.code) switchTo(chosen());
}

onReturn(followChoice);
addEventListener("pageshow", ({ persisted }) => {
  const [navigation] = performance.getEntriesByType("navigation");
  if (persisted || navigation?.type === "back_forward") followChoice();
});

// A link from elsewhere opens in the visitor's language. Within the site, the page's own holds.
const arriving = !document.referrer.startsWith(url(""));
if (settings.serverless && arriving && preferred() !== settings.translation.code) {
  switchTo(preferred());
}
