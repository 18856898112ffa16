// What this browser remembers. If storage is barred, damaged or newer, play goes on without it.

const KEY = "hangmind";
const VERSION = 1;
const MOST_RESULTS = 5000;

const blank = () => ({
  version: VERSION,
  choices: {},
  unfinished: null,
  /** The latest daily game in each language, as `{ day, id }`. */
  daily: {},
  results: [],
  /** By challenge, this browser's run through it. */
  runs: {},
  /** By challenge, the run that a class plays together on this screen. */
  together: {},
  made: [],
});

function stored() {
  try {
    const memory = JSON.parse(localStorage.getItem(KEY)) ?? blank();
    return memory.version === VERSION ? { ...blank(), ...memory } : null;
  } catch {
    return null;
  }
}

export const recall = () => stored() ?? blank();

/** Read afresh for each change, since another tab may have written meanwhile. */
export function remember(change) {
  const memory = stored();
  if (!memory) return;
  change(memory);
  try {
    localStorage.setItem(KEY, JSON.stringify(memory));
  } catch {
    // Full or barred: the server still has the game.
  }
}

export const isSettled = (game) => game.reveal !== null;

/** Note a game as it stands: as the one to go on with, or as a result. */
export function note(game) {
  remember((memory) => {
    // The daily puzzle has a way back of its own, and so displaces no other game.
    if (!isSettled(game) && !game.day) memory.unfinished = game.id;
    else if (memory.unfinished === game.id) memory.unfinished = null;
    if (!isSettled(game) || game.level === "mind") return;
    const result = {
      id: game.id,
      level: game.level,
      language: game.language,
      secret: game.secret,
      won: game.outcome === "won",
      assisted: game.assisted,
      verdictRight: game.verdict === null ? null : game.verdict === game.cheated,
    };
    const known = memory.results.findIndex(({ id }) => id === game.id);
    if (known >= 0) memory.results[known] = result;
    else memory.results = [...memory.results, result].slice(-MOST_RESULTS);
  });
}

export const played = (language) =>
  recall()
    .results.filter((result) => result.language === language)
    .map((result) => result.secret);
