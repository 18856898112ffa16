// Runs through a challenge: starting one, finding it again, and going on with it.

import { get, post } from "./api.js";
import { link } from "./links.js";
import { recall, remember } from "./memory.js";
import { carried, carry } from "./tab.js";

const FINISHED = "hangmind-finished";

const idsIn = (memory, challenge) => memory.runs[challenge] ?? [];

/** `crypto.randomUUID` needs HTTPS, which a room lacks. */
const randomId = () =>
  [...crypto.getRandomValues(new Uint8Array(16))]
    .map((byte) => byte.toString(16).padStart(2, "0"))
    .join("");

export const finishedGames = (run) => run.games.filter(({ word }) => word !== null);

export const getRun = (id) => get(`/site/runs/${encodeURIComponent(id)}`);

/** The key in a teacher's link. The tab keeps it, so that the wall does not show it in the address. */
export function teacherKey({ id }) {
  const address = new URL(location);
  if (address.searchParams.has("key")) {
    carry({ keys: { [id]: address.searchParams.get("key") } });
    address.searchParams.delete("key");
    history.replaceState(history.state, "", address);
  }
  return carried().keys?.[id];
}

/** The runs that were started in this browser, newest first. A failed request forgets none. */
export async function rememberedRuns(challenge) {
  const forget = (id, error) => {
    if (!error.isGone) throw error;
    remember((memory) => {
      memory.runs[challenge] = idsIn(memory, challenge).filter((other) => other !== id);
    });
  };
  const found = idsIn(recall(), challenge).map((id) =>
    getRun(id).catch((error) => forget(id, error)),
  );
  return (await Promise.all(found)).filter(Boolean).reverse();
}

/** Start a run and open its first word. Until that works, every try names the same run. */
export async function startRun(challenge, kind, name) {
  const id = history.state?.starting ?? randomId();
  history.replaceState({ starting: id }, "");
  const sent = { id, kind, name, key: teacherKey(challenge) };
  const run = await post(`/site/challenges/${challenge.id}/runs`, sent);
  remember((memory) => {
    memory.runs[challenge.id] = [...new Set([...idsIn(memory, challenge.id), id])];
    // A pupil who wanders on to the front page should not meet a gallows there.
    memory.choices.theme ??= challenge.theme;
  });
  await resume(run);
}

const lobbyOf = (run, query) =>
  link(run.kind === "class" ? "projector" : "join", run.challenge, query);

export const resultAddress = (run) => lobbyOf(run, { run: run.id });

/** Leave for the page where anybody can start or go on. Back will not bring an answer up. */
export const handOver = (run) => location.replace(lobbyOf(run, run.kind === "trial" ? "try" : ""));

async function nextAddress(run) {
  const { game } = await post(`/site/runs/${run.id}/next`);
  return game && link("game", game, run.kind === "class" ? "large" : "");
}

export async function resume(run) {
  const address = (await nextAddress(run)) ?? resultAddress(run);
  history.replaceState(null, "");
  location.assign(address);
}

/** Leave a finished game for the next, or for the result. Back will not bring its answer up. */
export async function playNext(run) {
  const address = await nextAddress(run);
  if (!address) setJustFinished(run.id);
  location.replace(address ?? resultAddress(run));
}

/** Only whoever has just played a run in this tab is shown its words. */
export function hasJustFinished(run) {
  try {
    return sessionStorage.getItem(FINISHED) === run.id;
  } catch {
    return false;
  }
}

export function setJustFinished(id) {
  try {
    sessionStorage.setItem(FINISHED, id);
  } catch {
    // Barred: the result is shown without its words.
  }
}
