import { $ } from "./dom.js";

const STAGES = 12;
const WORRYING_LIVES = 2;

export function drawScene({ theme, stage, outcome = "unfinished", lives = Infinity }) {
  const scene = $("scene");
  const playing = lives <= WORRYING_LIVES ? "worried" : "calm";
  scene.dataset.theme = theme;
  scene.dataset.mood = outcome === "unfinished" ? playing : outcome;
  scene.style.setProperty("--fallen", (stage / STAGES) ** 2);
  for (const part of scene.querySelectorAll("[data-stage]")) {
    part.classList.toggle("reached", Number(part.dataset.stage) <= stage);
  }
}

/** The picture for a page with no game on it. */
export const drawCover = (theme) =>
  drawScene(theme === "gallows" ? { theme, stage: 6, outcome: "won" } : { theme, stage: 1 });
