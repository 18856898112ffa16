// The way into a challenge and the result at its end, for a pupil or for a class.

import { $, copy, element, onReturn, onUse, show, write } from "./dom.js";
import { mark, pointsText, shortMark } from "./marks.js";
import {
  finishedGames,
  getRun,
  handOver,
  hasJustFinished,
  rememberedRuns,
  resultAddress,
  resume,
  setJustFinished,
  startRun,
  teacherKey,
} from "./runs.js";
import { settings } from "./settings.js";
import { tr } from "./text.js";

function standing(run) {
  const games = finishedGames(run);
  const wins = games.filter(({ outcome }) => outcome === "won").length;
  const values = { name: run.name, wins, played: games.length, words: run.words };
  const progress = run.is_done
    ? tr("{name}: {wins} of {words} solved", values)
    : tr("{name}: {played} of {words} played", values);
  return run.points === null ? progress : `${progress}, ${pointsText(run.points)}`;
}

const goOnText = (run) =>
  tr("Go on with word {number} of {words}", {
    number: finishedGames(run).length + 1,
    words: run.words,
  });

/** It names no word, and so can be shown to anyone. */
const resultText = (run) =>
  [run.title, standing(run), finishedGames(run).map(shortMark).join("  ")].join("\n");

function drawResult(run) {
  const shown = hasJustFinished(run);
  const row = (game, index) => {
    const word = shown ? game.word : tr("Word {number}", { number: index + 1 });
    return element("li", {}, element("strong", { dir: "auto" }, word), mark(game));
  };
  $("games").replaceChildren(...finishedGames(run).map(row));
  write({ standing: standing(run), "go-on": goOnText(run) });
  show({ progress: true, entrance: false, "go-on": !run.is_done, "copy-result": run.is_done });
  onUse($("go-on"), () => resume(run));
  onUse($("copy-result"), () => copy(resultText(run)));
  onUse($("anew"), () => handOver(run));
}

function runItem(run) {
  const name = element("strong", { id: `run-${run.id}`, dir: "auto" }, run.name);
  const button = element(
    "button",
    { class: run.is_done ? "button quiet" : "button primary", "aria-describedby": name.id },
    run.is_done ? tr("See the result") : goOnText(run),
  );
  onUse(button, () => (run.is_done ? location.assign(resultAddress(run)) : resume(run)));
  return element("li", {}, name, button);
}

async function drawEntrance(challenge, kind) {
  try {
    const runs = (await rememberedRuns(challenge.id)).filter((run) => run.kind === kind);
    $("runs").replaceChildren(...runs.map(runItem));
    $("start").classList.toggle("primary", !runs.length);
    const mayStart = kind === "pupil" || settings.serverless || teacherKey(challenge);
    show({ earlier: runs.length, newcomer: runs.length, unreached: false });
    show({ joining: mayStart, locked: !mayStart });
  } catch (error) {
    // Offering only a fresh start would lead people away from the place that they have.
    write({ "unreached-reason": error.message });
    show({ earlier: false, joining: false, unreached: true });
  }
}

/** Show the result that the address names; or else offer a new run of this kind, and old ones. */
export async function openLobby(challenge, kind) {
  const id = new URLSearchParams(location.search).get("run");
  if (id) return drawResult(await getRun(id));
  const draw = () => {
    setJustFinished("");
    return drawEntrance(challenge, kind);
  };
  onUse($("joining"), async () => {
    await startRun(challenge, kind, $("joining").elements.name.value);
    $("joining").reset();
  });
  onUse($("look-again"), draw);
  onReturn(draw);
  await draw();
}
