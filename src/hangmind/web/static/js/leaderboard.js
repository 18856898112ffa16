// Names and points on the wall, kept up to date.

import { $, announce, element, onUse, show, write } from "./dom.js";
import { pointsText } from "./marks.js";
import { follow } from "./polling.js";
import { number, tr, trPlural } from "./text.js";

/** So many fit on the wall in type that the back row can read. */
const MOST_ROWS = 30;
const ROWS_OF_A_COLUMN = 10;

let leaders = "";

const isLeader = ({ rank, points }) => rank === 1 && points > 0;

const item = ({ rank, name, points }) =>
  element(
    "li",
    { class: isLeader({ rank, points }) ? "leader" : null },
    element("span", { class: "rank" }, `${number(rank)}. `),
    element("bdi", {}, name),
    element("strong", { "aria-hidden": true }, number(points)),
    element("span", { class: "unseen" }, `, ${pointsText(points)}`),
  );

function draw(rows) {
  const shown = rows.slice(0, MOST_ROWS);
  const others = rows.length - shown.length;
  $("ranking").replaceChildren(...shown.map(item));
  $("ranking").style.setProperty("--columns", Math.ceil(shown.length / ROWS_OF_A_COLUMN) || 1);
  write({ "ranking-note": others ? trPlural("{count} more", "{count} more", others) : "" });
  show({ ranking: rows.length, nobody: !rows.length });
  // A screen reader hears of a change in the lead, and not of every point.
  const names = rows.filter(isLeader).map(({ name }) => name);
  if (names.length && String(names) !== leaders && !$("leaderboard").hidden) {
    announce(tr("In the lead: {names}", { names }));
  }
  leaders = String(names);
}

function display(shown) {
  show({ leaderboard: shown, entrance: !shown });
  write({ "switch-view": shown ? tr("Back to the code") : tr("Show the leaderboard") });
  history.replaceState({ leaderboard: shown }, "");
}

export async function offerLeaderboard(challenge, key) {
  await follow(
    `/site/challenges/${challenge.id}/leaderboard?${new URLSearchParams({ key })}`,
    draw,
  );
  display(Boolean(history.state?.leaderboard));
  show({ "switch-view": true });
  onUse($("switch-view"), () => display($("leaderboard").hidden));
}
