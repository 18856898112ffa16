// A game on the server. It sends moves in order, and finds out what became of any that go unanswered.

import { get, post, Refusal } from "./api.js";
import { patiently } from "./dom.js";
import { settings } from "./settings.js";
import { tr } from "./text.js";

const MOVE_MS = 12_000;
const CHECK_MS = 4000;
/** After one of these, a server may or may not have played the move. The worker always knows. */
const UNANSWERED = settings.serverless ? [] : ["offline", "failed"];

function within(milliseconds, promise) {
  // With no network nothing gets lost, but Python may take long to start.
  if (settings.serverless) return promise;
  return new Promise((resolve, reject) => {
    const timer = setTimeout(reject, milliseconds, new Refusal({ code: "offline" }));
    promise.then(resolve, reject).finally(() => clearTimeout(timer));
  });
}

export class RemoteGame {
  /** The game as it was last heard of. */
  state = null;
  #address;
  #onChange;
  #queue = Promise.resolve();
  #inDoubt = false;

  /** `address(action)` gives a route. `onChange(state, before)` hears of each new revision. */
  constructor(address, onChange) {
    this.#address = address;
    this.#onChange = onChange;
  }

  async refresh() {
    this.#accept(await get(this.#address("")));
  }

  /** Catch up with other tabs, once the moves that are on their way have been answered. */
  catchUp() {
    return this.#inTurn(() => this.#check());
  }

  /** Make a move when its turn comes, if it `isWanted` on the board as it is by then. */
  move(action, body = {}, isWanted = () => true) {
    return this.#inTurn(() => patiently(this.#send(action, body, isWanted)));
  }

  #inTurn(work) {
    const done = this.#queue.then(work);
    this.#queue = done.catch(() => {});
    return done;
  }

  #accept(state) {
    const before = this.state;
    if (before && state.revision <= before.revision) return;
    this.state = state;
    this.#onChange(state, before);
  }

  /** Refresh, and tell whether that worked. */
  #check() {
    return within(CHECK_MS, this.refresh()).then(
      () => true,
      () => false,
    );
  }

  async #send(action, body, isWanted) {
    if (!isWanted(this.state)) return;
    const { revision } = this.state;
    const wasInDoubt = this.#inDoubt;
    this.#inDoubt = false;
    try {
      // An answer that comes after the time is up is still drawn.
      const answer = post(this.#address(`/${action}`), { ...body, revision });
      await within(
        MOVE_MS,
        answer.then((state) => this.#accept(state)),
      );
    } catch (error) {
      if (UNANSWERED.includes(error.code)) return this.#settleDoubt(revision);
      if (error.code !== "stale" || !(await this.#check())) throw error;
      // The earlier move did arrive. A new guess still stands, but a repeated undo must not.
      if (wasInDoubt) return action === "guess" ? this.#send(action, body, isWanted) : undefined;
      if (isWanted(this.state)) throw error;
    }
  }

  async #settleDoubt(revision) {
    const reached = await this.#check();
    if (this.state.revision > revision) return;
    this.#inDoubt = true;
    throw new Error(
      reached
        ? tr("The server has not played that move yet. Try it again.")
        : tr("The server cannot be reached. Try again: no move will count twice."),
    );
  }
}
