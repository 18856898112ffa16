import { get } from "../api.js";
import { $, element, open, show } from "../dom.js";
import { offerLeaderboard } from "../leaderboard.js";
import { pageId } from "../links.js";
import { openLobby } from "../lobby.js";
import { drawCode, writeCover } from "../marks.js";
import { teacherKey } from "../runs.js";
import { settings } from "../settings.js";

function drawAddress({ id, link, only_here: onlyHere }) {
  const site = link.slice(0, -id.length).replace("http://", "");
  const quarters = id.match(/.{4}/g).map((quarter) => element("span", {}, quarter));
  $("address").replaceChildren(element("div", {}, site), element("div", {}, ...quarters));
  show({ "only-here": onlyHere });
}

open(async () => {
  const challenge = await get(`/site/challenges/${pageId}`);
  const key = teacherKey(challenge);
  writeCover(challenge);
  drawCode(challenge.qr);
  if (!settings.serverless) drawAddress(challenge);
  await openLobby(challenge, "class");
  if (key && challenge.points && $("progress").hidden) await offerLeaderboard(challenge, key);
});
