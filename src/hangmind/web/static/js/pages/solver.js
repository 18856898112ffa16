import { following, get, post } from "../api.js";
import { $, announce, element, onEachPress, onUse, show, toast, write } from "../dom.js";
import { fillWithWordChoice, valuesOf } from "../forms.js";
import { clearPicks, drawAdvice, drawPicks, drawWords, reasonFor } from "../solution.js";
import { tr } from "../text.js";

const FEW_WORDS = 90;
const PICKS = 48;
const MOST_WORDS = Number($("more").dataset.most);
const form = $("question");
/** The request for the words on show. It makes no search, so that asking for more is quick. */
let listing = null;
let composing = false;

const ask = (question) => post("/api/v1/solve", question);

const isCurrent = (question) => JSON.stringify(question) === JSON.stringify(valuesOf(form));

function draw(solution, request, reason) {
  listing = request;
  drawAdvice(solution, request.language);
  drawList(solution);
  explain(reason);
}

function drawList(solution) {
  const isCut = drawWords(solution, listing.language);
  show({ more: isCut && listing.limit < MOST_WORDS, cut: isCut && listing.limit === MOST_WORDS });
}

function explain(reason) {
  write({ reason });
  announce(`${$("count").textContent}. ${$("advice").textContent}. ${reason}`);
}

/** A dash in the middle of a word that fits is surely a hyphen, and needs no remark. */
const hasDoubtfulDashes = ({ dashes_as_hyphens: hyphens, by_spelling: unlisted, count, pattern }) =>
  hyphens && (unlisted || !count || /(^|[ -])-|-( |$)/.test(pattern));

/** The search may take seconds, so it follows the quick answer and never holds that up. */
const search = following(async () => {
  const question = valuesOf(form);
  if (question.player !== "perfect" || $("solution").hidden) return;
  try {
    const solution = await ask({ ...question, limit: FEW_WORDS });
    if (!isCurrent(question)) return;
    if (solution.worst !== null) {
      // The proof is about this player's list, which `clever` shares.
      draw(solution, { ...question, player: "clever", limit: FEW_WORDS }, reasonFor(solution));
    } else if (solution.searched) {
      explain(tr("There was no time to find the safest letter, so this is the likeliest."));
    } else {
      explain(
        tr(
          "No search for the safest letter was made, as no listed entry fits the whole board. This is the likeliest letter.",
        ),
      );
    }
  } catch (error) {
    if (isCurrent(question)) explain(error.message);
  }
});

async function answer(question) {
  const request = { ...question, player: "likely", limit: FEW_WORDS };
  const solution = await ask(request);
  const searches = question.player === "perfect" && solution.best;
  draw(solution, request, searches ? tr("Searching for a safer letter…") : reasonFor(solution));
  const { notes } = solution;
  $("notes").replaceChildren(...notes.map((note) => element("p", {}, note)));
  show({ solution: true, notes: notes.length, dashes: hasDoubtfulDashes(solution) });
  const remarks = $("dashes").hidden ? notes : [...notes, $("hyphens").textContent];
  if (remarks.length) announce([$("announcer").textContent, ...remarks].join(" "));
  if (searches) search();
}

const solve = following(async () => {
  const question = valuesOf(form);
  const asked = question.pattern.trim() !== "";
  // The address holds the board, so that reload, Back and a bookmark all keep it.
  const kept = new URLSearchParams(Object.entries(question).filter(([, value]) => value));
  history.replaceState(null, "", asked ? `?${kept}` : location.pathname);
  $("solution").setAttribute("aria-busy", true);
  show({ examples: !asked, looking: asked && $("solution").hidden });
  try {
    if (asked) await answer(question);
    else show({ solution: false, notes: false, dashes: false });
    write({ fault: "" });
    show({ retry: false });
  } catch (error) {
    // Half of a letter, from a dead key or an input method, is not yet a mistake.
    if (!composing) {
      write({ fault: error.message });
      const retry = ["offline", "failed"].includes(error.code);
      show({ solution: false, notes: false, dashes: false, retry });
    }
  }
  show({ looking: false });
  $("solution").setAttribute("aria-busy", false);
});

async function showMore() {
  const before = listing;
  const request = { ...before, limit: Math.min(before.limit * 8, MOST_WORDS) };
  const solution = await ask(request);
  if (listing !== before) return;
  listing = request;
  drawList(solution);
  const firstNew = $("words").querySelector(`li:nth-child(${before.limit + 1})`);
  firstNew?.setAttribute("tabindex", -1);
  firstNew?.focus();
  if (!$("cut").hidden) announce($("cut").textContent);
}

function picksQuery() {
  const { language, category } = valuesOf(form);
  const query = { length: $("length").value, limit: PICKS, language };
  return `${new URLSearchParams(category ? { ...query, category } : query)}`;
}

form.addEventListener("input", (event) => {
  composing = event.isComposing;
  solve();
});
form.addEventListener("compositionend", () => {
  composing = false;
  solve();
});
form.addEventListener("submit", (event) => {
  event.preventDefault();
  if (event.submitter === document.activeElement) form.elements.pattern.focus();
  solve();
});
onEachPress($("more"), () => showMore().catch((error) => toast(error.message)));
onUse($("as-blanks"), () => {
  const { pattern } = form.elements;
  pattern.value = pattern.value.replace(/\p{Pd}/gu, "_");
  pattern.focus();
  return solve();
});
onUse($("picking"), async () => {
  const query = picksQuery();
  const picks = await get(`/api/v1/best-words?${query}`);
  if (query !== picksQuery()) return;
  drawPicks(picks, valuesOf(form).language);
  announce($("promise").textContent);
});
// The words on show must never be those of another length or list than the fields say.
for (const field of [$("length"), form.elements.language, form.elements.category]) {
  field.addEventListener("input", clearPicks);
}

show({ content: true });
const linked = Object.fromEntries(new URLSearchParams(location.search));
fillWithWordChoice(form, linked.pattern ? { language: "en", ...linked } : {});
solve();
