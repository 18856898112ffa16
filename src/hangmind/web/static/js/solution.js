// Draws the solver's answer.

import { $, element, meter, show, write } from "./dom.js";
import { capitals, percent, tr, trPlural } from "./text.js";

const ONE_PERCENT = 0.01;

/** A chance that is nearly nothing, or nearly certain, is not rounded to look so. */
function chance(share) {
  if (share > 0 && share < ONE_PERCENT) return `<${percent(ONE_PERCENT)}`;
  return share < 1 && share > 1 - ONE_PERCENT ? `>${percent(1 - ONE_PERCENT)}` : percent(share);
}

export function reasonFor({ best, letters, worst, proven, planned, by_spelling: bySpelling }) {
  if (!best) return tr("There is no blank left.");
  if (worst === 0) return tr("With the right play from here, you need not miss again.");
  if (worst !== null) {
    const promise = trPlural(
      "With the right play from here, at most {count} more miss.",
      "With the right play from here, at most {count} more misses.",
      worst,
    );
    return `${promise} ${proven ? tr("That is proven to be perfect.") : tr("Fewer may be possible.")}`;
  }
  if (bySpelling) return tr("No listed word fits, so this advice goes by how words are spelled.");
  if (planned) return tr("Another letter is likelier, but this one wins more games in the end.");
  const { probability } = letters.find(({ letter }) => letter === best);
  return tr("The chance that it is there is {chance}.", { chance: chance(probability) });
}

export function drawAdvice({ best, letters }, language) {
  const letter = best && capitals(best, language);
  write({ best: letter ?? "✓", advice: best ? tr("Guess {letter}", { letter }) : tr("Solved") });
  const row = (each) =>
    element(
      "li",
      { class: each.letter === best ? "chosen" : null },
      element("strong", {}, capitals(each.letter, language)),
      meter(each.probability),
      element("span", { class: "soft small" }, chance(each.probability)),
    );
  $("letters").replaceChildren(...letters.map(row));
}

/** Returns whether more words fit than were sent. */
export function drawWords(solution, language) {
  const { parts, phrases, unlisted } = solution;
  const open = parts.filter((part) => !part.solved);
  const groups = parts.length ? open : [solution];
  const count = groups.reduce((sum, group) => sum + group.count, 0);
  write({
    count: trPlural("{count} word fits", "{count} words fit", count),
    unlisted:
      count && unlisted >= ONE_PERCENT
        ? tr("The chance of a word that is not listed is {chance}.", { chance: chance(unlisted) })
        : "",
  });
  show({ "whole-phrases": phrases.length });
  $("phrases").lang = language;
  $("phrases").replaceChildren(
    ...phrases.map(({ text, probability }) => entry(text, chance(probability))),
  );
  const lists = parts.length
    ? open.flatMap((part) => [partHeading(part), wordList(part, language)])
    : [wordList(solution, language)];
  $("words").replaceChildren(...lists);
  return groups.some((each) => each.count > each.words.length);
}

export const clearPicks = () => write({ promise: "", picks: "", "other-picks": "" });

export function drawPicks({ length, lives, upper, count, words }, language) {
  // A promise is rounded up, so that it stays true.
  const share = percent(Math.ceil(upper * 1000) / 1000, 1);
  const others = count - words.length;
  write({
    promise:
      upper >= 1
        ? tr("Pick one at random, by these chances.")
        : trPlural(
            "Pick one at random, by these chances. With {count} life, no guesser then wins more than {share} of the games.",
            "Pick one at random, by these chances. With {count} lives, no guesser then wins more than {share} of the games.",
            lives,
            { share },
          ),
    "other-picks": others
      ? trPlural(
          "The rest of the chance goes to {count} more word.",
          "The rest of the chance goes to {count} more words.",
          others,
        )
      : "",
  });
  const rows = words.map(({ word, probability }) => entry(word, percent(probability, 2)));
  $("picks").replaceChildren(
    element("ul", { class: "words", lang: language, "--length": length + 2 }, ...rows),
  );
}

function entry(text, figure) {
  const word = element("span", {}, text);
  return element("li", {}, word, figure && " ", figure && element("small", {}, figure));
}

function wordList({ pattern, words, probabilities }, language) {
  // A long tail of "<1%" would only hide the words that matter.
  const notable = (index) => probabilities[index] >= ONE_PERCENT && chance(probabilities[index]);
  const attributes = { class: "words", lang: language, "--length": pattern.length };
  return element("ul", attributes, ...words.map((word, index) => entry(word, notable(index))));
}

function partHeading({ pattern, count }) {
  const size = trPlural("{count} word", "{count} words", count);
  return element("h3", { class: "part" }, `${pattern} `, element("span", { class: "soft" }, size));
}
