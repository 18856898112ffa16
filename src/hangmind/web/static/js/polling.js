// Keeping results up to date, and saying so when they are not.

import { get } from "./api.js";
import { fail, write } from "./dom.js";
import { locale, tr } from "./text.js";

const REFRESH_MS = 4000;
/** A connection that has dropped may leave a request waiting for minutes. */
const PATIENCE_MS = 8000;

function showStale(heardAt) {
  const time = heardAt.toLocaleTimeString(locale, { timeStyle: "short" });
  write({
    stale: tr("The server is not answering, so these results are as of {time}. Still trying…", {
      time,
    }),
  });
}

/** Draw what is at `path`, and again whenever it changes. Gives a function that looks at once. */
export async function follow(path, draw) {
  let drawn = "";
  let heardAt = null;

  async function refresh() {
    const answer = await get(path);
    heardAt = new Date();
    write({ stale: "" });
    // Redrawing for nothing would cost a screen reader its place.
    if (JSON.stringify(answer) !== drawn) draw(answer);
    drawn = JSON.stringify(answer);
  }

  async function keepRefreshing() {
    const impatience = setTimeout(showStale, PATIENCE_MS, heardAt);
    try {
      if (!document.hidden) await refresh();
    } catch (error) {
      if (error.isGone) return fail(error);
      showStale(heardAt);
    } finally {
      clearTimeout(impatience);
    }
    setTimeout(keepRefreshing, REFRESH_MS);
  }

  await refresh();
  setTimeout(keepRefreshing, REFRESH_MS);
  return refresh;
}
