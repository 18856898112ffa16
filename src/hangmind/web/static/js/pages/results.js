import { get } from "../api.js";
import { $, copy, onUse, open } from "../dom.js";
import { link, pageId } from "../links.js";
import { drawCode, writeCover } from "../marks.js";
import { openRevising } from "../revising.js";
import { followResults } from "../scores.js";
import { settings } from "../settings.js";

/** The static site has no `key`, as it counts no game. */
function drawLinks(challenge, key) {
  writeCover(challenge);
  $("link").value = challenge.link;
  $("projector").href = link("projector", challenge.id, key && { key });
  $("try").href = link("join", challenge.id, key && { try: "", key });
}

async function drawLinksAndCode() {
  const challenge = await get(`/site/challenges/${pageId}`);
  drawLinks(challenge);
  drawCode(challenge.qr);
}

onUse($("copy-link"), () => copy($("link").value));

open(async () => {
  if (settings.serverless) {
    await drawLinksAndCode();
    await openRevising(drawLinksAndCode);
  } else {
    await openRevising(await followResults(drawLinks));
  }
});
