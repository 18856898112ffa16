import { following, post } from "../api.js";
import { $, announce, element, meter, onUse, show, write } from "../dom.js";
import { fillWithWordChoice, valuesOf } from "../forms.js";
import { capitals, counted, number, percent } from "../text.js";

const FEW_WORDS = 90;
const MOST_WORDS = 5000;
const BY_SPELLING = "No listed word fits, so this advice goes by how words are spelled.";
const form = $("question");
let limit = FEW_WORDS;

function reason({ best, count, letters, worst, proven, parts, by_spelling: bySpelling }, player) {
  if (!best) return "There is no blank left.";
  if (bySpelling) return BY_SPELLING;
  if (parts.length) return "The phrase is taken word by word.";
  if (worst === 0) return "With the right play from here, you need not miss again.";
  if (worst !== null) {
    const promise = `With the right play from here, at most ${counted(worst, "more miss", "more misses")}.`;
    return `${promise} ${proven ? "That is proven to be perfect." : "Fewer may be possible."}`;
  }
  const holders = letters.find(({ letter }) => letter === best).count;
  const likeliest = `It is in ${percent(holders / count)} of the words that fit.`;
  return player === "perfect" ? `${likeliest} There was no time to find a safer one.` : likeliest;
}

function letterRow({ letter, count }, solution, language) {
  return element(
    "li",
    { class: letter === solution.best ? "chosen" : null },
    element("strong", {}, capitals(letter, language)),
    meter(count / solution.letters[0].count),
    element("span", { class: "soft small" }, number(count)),
  );
}

function wordList({ pattern, words }, language) {
  const attributes = { class: "words", lang: language, "--length": pattern.length };
  return element("ul", attributes, ...words.map((word) => element("li", {}, word)));
}

function part(each, language) {
  const size = element("span", { class: "soft" }, counted(each.count, "word"));
  return [element("h3", {}, `${each.pattern} `, size), wordList(each, language)];
}

function draw(solution, { language, player }) {
  const best = solution.best && capitals(solution.best, language);
  const advice = best ? `Guess ${best}` : "Solved";
  const count = counted(solution.count, "word fits", "words fit");
  const groups = solution.parts.length ? solution.parts : [solution];
  write({ best: best ?? "✓", advice, count, reason: reason(solution, player) });
  $("letters").replaceChildren(...solution.letters.map((it) => letterRow(it, solution, language)));
  $("words").replaceChildren(
    ...(solution.parts.length
      ? groups.flatMap((each) => part(each, language))
      : [wordList(solution, language)]),
  );
  show({ more: limit < MOST_WORDS && groups.some((each) => each.count > each.words.length) });
  announce(`${count}. ${advice}. ${solution.by_spelling ? BY_SPELLING : ""}`.trim());
}

const isCurrent = (question) => JSON.stringify(question) === JSON.stringify(valuesOf(form));

/** The search may take seconds, so it follows the quick answer and never holds that up. */
const search = following(async () => {
  const question = valuesOf(form);
  if (question.player !== "perfect" || $("solution").hidden) return;
  const solution = await post("/api/v1/solve", { ...question, limit }).catch((error) => {
    if (isCurrent(question)) write({ reason: error.message });
  });
  if (solution && isCurrent(question)) draw(solution, question);
});

const solve = following(async () => {
  const question = valuesOf(form);
  const asked = question.pattern.trim() !== "";
  // The address holds the board, so that reload, Back and a bookmark all keep it.
  const kept = new URLSearchParams(Object.entries(question).filter(([, value]) => value));
  history.replaceState(null, "", asked ? `?${kept}` : location.pathname);
  $("solution").setAttribute("aria-busy", true);
  try {
    const quick = { ...question, player: "clever" };
    if (asked) draw(await post("/api/v1/solve", { ...quick, limit }), quick);
    if (question.player === "perfect") write({ reason: "Searching for a safer letter…" });
    write({ fault: "" });
    show({ solution: asked, examples: !asked });
    search();
  } catch (error) {
    write({ fault: error.message });
    show({ solution: false });
  }
  $("solution").setAttribute("aria-busy", false);
});

form.addEventListener("input", () => {
  limit = FEW_WORDS;
  solve();
});
onUse(form, solve);
onUse($("more"), () => {
  limit = Math.min(limit * 8, MOST_WORDS);
  return solve();
});

const linked = Object.fromEntries(new URLSearchParams(location.search));
fillWithWordChoice(form, linked.pattern ? { language: "en", ...linked } : {});
solve();
