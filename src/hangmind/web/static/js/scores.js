// The part of the maker's private page that needs a server: everybody's results, kept up to date.

import { remove } from "./api.js";
import { $, copy, element, fail, meter, onUse, show, toast, write } from "./dom.js";
import { pageId, url } from "./links.js";
import { mark } from "./marks.js";
import { remember } from "./memory.js";
import { follow } from "./polling.js";
import { forOthers } from "./start.js";
import { locale, number, tr, trPlural } from "./text.js";

const PATH = `/site/results/${pageId}`;

let refresh = null;

/** A word, and what has become of it since somebody played it. */
function wordHeading({ word, dropped, played_as: earlier }) {
  const words = earlier.map((each) => tr("“{word}”", { word: each }));
  const notes = [dropped && tr("dropped"), words.length && tr("also played as {words}", { words })];
  const note = notes.filter(Boolean).join(", ");
  return [element("bdi", {}, word), note && element("small", { class: "soft" }, ` ${note}`)];
}

function wordRow(tally) {
  const { finished, wins, assisted_wins: assisted } = tally;
  const solved = assisted
    ? tr("{wins} of {all}, {assisted} with a hint", { wins, all: finished, assisted })
    : tr("{wins} of {all}", { wins, all: finished });
  const tenths = { minimumFractionDigits: 1, maximumFractionDigits: 1 };
  return element(
    "tr",
    {},
    element("th", { scope: "row" }, ...wordHeading(tally)),
    finished ? element("td", {}, meter(wins / finished), solved) : element("td", {}, "–"),
    element("td", { class: "number" }, tally.mean_misses?.toLocaleString(locale, tenths) ?? "–"),
    element("td", {}, element("bdi", {}, tally.common_misses || "–")),
  );
}

function removeButton({ id, name }) {
  const label = tr("Remove the row of {name}", { name });
  const attributes = { id: `remove-${id}`, class: "drop", "aria-label": label, title: label };
  const button = element("button", attributes, "×");
  onUse(button, async () => {
    if (!confirm(tr("Remove the row of {name}? This cannot be undone.", { name }))) return;
    await remove(`${PATH}/runs/${id}`);
    toast(tr("The row of {name} was removed.", { name }));
    await refresh();
  });
  return button;
}

function drawPeople(id, people, words, withPoints) {
  const row = (person) => {
    const wins = person.scores.filter((score) => score?.outcome === "won").length;
    const cells = [
      ...(withPoints ? [number(person.points)] : []),
      tr("{wins} of {all}", { wins, all: person.words }),
      ...person.scores.map((score) => score && mark(score)),
    ];
    return element(
      "tr",
      {},
      element("th", { scope: "row" }, element("bdi", {}, person.name)),
      ...[...cells, removeButton(person)].map((cell) => element("td", {}, cell)),
    );
  };
  const heading = (...parts) => element("th", { scope: "col" }, ...parts);
  $(`${id}-columns`).replaceChildren(
    heading(tr("Name")),
    ...(withPoints ? [heading(tr("Points"))] : []),
    heading(tr("Solved")),
    ...words.map((word) => heading(...wordHeading(word))),
    heading(tr("Remove")),
  );
  $(id).replaceChildren(...people.map(row));
  show({ [`${id}-card`]: people.length });
}

function draw({ challenge, words, people, uncounted }) {
  const focused = document.activeElement.id;
  const turnout = trPlural(
    "{count} player has joined. Finished: {finished}.",
    "{count} players have joined. Finished: {finished}.",
    people.length,
    { finished: people.filter((person) => person.is_done).length },
  );
  write({
    turnout: people.length
      ? turnout
      : tr("Nobody has joined yet. Results appear here as they come in."),
  });
  $("words").replaceChildren(...words.map(wordRow));
  drawPeople("people", people, words, challenge.points);
  drawPeople("uncounted", uncounted, words, challenge.points);
  show({ "only-here": challenge.only_here, "dropped-points": challenge.points });
  if (focused.startsWith("remove-")) ($(focused) ?? $("words-title")).focus();
}

async function deleteAll() {
  if (!confirm(tr("Delete this challenge, with every name and result? This cannot be undone."))) {
    return;
  }
  await remove(PATH);
  remember((memory) => {
    memory.made = memory.made.filter(({ key }) => key !== pageId);
  });
  await refresh().catch(fail);
}

/** Draw the results from now on, and the links by `drawLinks`. Gives a function that looks anew. */
export async function followResults(drawLinks) {
  refresh = await follow(PATH, (results) => {
    drawLinks(results.challenge, results.teacher_key);
    draw(results);
  });
  // Ready before the click, as Safari lets a page copy only at once.
  const forProjector = forOthers($("projector").href);
  $("private").value = location.href;
  $("download").href = url(`${PATH}/results.csv`);
  onUse($("copy-private"), () => copy(location.href));
  onUse($("copy-projector"), async () => copy(await forProjector));
  onUse($("delete"), deleteAll);
  return refresh;
}
