import { get } from "../api.js";
import { open, show } from "../dom.js";
import { pageId } from "../links.js";
import { openLobby } from "../lobby.js";
import { writeCover } from "../marks.js";
import { drawCover } from "../scene.js";

open(async () => {
  const challenge = await get(`/site/challenges/${pageId}`);
  const isTrial = new URLSearchParams(location.search).has("try");
  writeCover(challenge);
  drawCover(challenge.theme);
  show({ trial: isTrial, seen: !isTrial, "on-wall": !isTrial, "points-rule": challenge.points });
  await openLobby(challenge, isTrial ? "trial" : "pupil");
});
