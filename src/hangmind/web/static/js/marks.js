// What the pages of a challenge share.

import { $, element, show, write } from "./dom.js";
import { tr, trPlural } from "./text.js";

const SIGNS = { won: "✓", lost: "✗", unfinished: "…" };
const OUT_OF_TIME = "⌛";
const QR_MARGIN = 4;

export const pointsText = (points) => trPlural("{count} point", "{count} points", points);

export const shortMark = ({ outcome, misses, assisted, out_of_time: late }) =>
  `${late ? OUT_OF_TIME : SIGNS[outcome]} ${misses}${assisted ? "*" : ""}`;

function meaning({ outcome, misses, assisted, out_of_time: late, points }) {
  const sentence = {
    won: trPlural("Solved, with {count} miss.", "Solved, with {count} misses.", misses),
    lost: trPlural("Not solved, after {count} miss.", "Not solved, after {count} misses.", misses),
    unfinished: trPlural(
      "Still playing, after {count} miss.",
      "Still playing, after {count} misses.",
      misses,
    ),
  }[outcome];
  return [
    sentence,
    late && tr("The time ran out."),
    assisted && tr("A hint was taken."),
    points && `${pointsText(points)}.`,
  ]
    .filter(Boolean)
    .join(" ");
}

/** How one person did on one word: short for the eye, and in words for a screen reader. */
export const mark = (score) =>
  element(
    "span",
    { class: `mark ${score.outcome}`, title: meaning(score) },
    element("span", { "aria-hidden": true }, shortMark(score)),
    element("span", { class: "unseen" }, meaning(score)),
  );

export function writeCover({ title, words, time_limit: limit }) {
  document.title = `${title} · Hangmind`;
  const size = trPlural("A challenge · {count} word", "A challenge · {count} words", words);
  const time = limit && trPlural("{count} second each", "{count} seconds each", limit);
  write({ title, size: time ? `${size} · ${time}` : size });
  for (const part of document.querySelectorAll(".if-timed")) part.hidden = !limit;
}

/** `rows` has a 1 for each dark square. It is null where the link is too long for a code. */
export function drawCode(rows) {
  show({ "code-frame": rows, "no-code": !rows });
  if (!rows) return;
  const side = rows.length + 2 * QR_MARGIN;
  const bars = rows.flatMap((row, y) =>
    [...row.matchAll(/1+/g)].map(({ 0: bar, index: x }) => `M${x} ${y}h${bar.length}v1H${x}z`),
  );
  $("code").setAttribute("viewBox", `${-QR_MARGIN} ${-QR_MARGIN} ${side} ${side}`);
  $("code").firstElementChild.setAttribute("d", bars.join(""));
}
