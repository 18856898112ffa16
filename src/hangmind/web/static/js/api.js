import { url } from "./links.js";
import { settings } from "./settings.js";
import { tr } from "./text.js";

export class Refusal extends Error {
  constructor({ code, message }) {
    super(message);
    this.code = code;
    this.isGone = ["not_found", "deleted", "removed"].includes(code);
  }
}

const OFFLINE = {
  code: "offline",
  message: tr("The server cannot be reached. Try again shortly."),
};
const FAILED = { code: "failed", message: tr("Something went wrong on the server.") };

async function send(path, options) {
  if (!settings.serverless) return fetch(url(path), options);
  const { fetchFromWorker } = await import("./serverless/runtime.js");
  return fetchFromWorker(path, options);
}

async function request(path, options) {
  const response = await send(path, options).catch(() => {
    throw new Refusal(OFFLINE);
  });
  const answer = await response.json().catch(() => null);
  if (!response.ok) throw new Refusal(answer?.error ?? FAILED);
  return answer;
}

export const get = (path) => request(path);

export const remove = (path) => request(path, { method: "DELETE" });

export const upload = (path, body) => request(path, { method: "POST", body });

export const post = (path, body = {}) =>
  request(path, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify(body),
  });

/**
 * For answers that follow typing. The result runs `refresh` one call at a time, and then once
 * more if it was asked meanwhile, so that the last answer is always to the last question.
 */
export function following(refresh) {
  let running = null;
  let asked = false;
  const drain = async () => {
    try {
      while (asked) {
        asked = false;
        await refresh();
      }
    } finally {
      running = null;
    }
  };
  return () => {
    asked = true;
    running ??= drain();
    return running;
  };
}
