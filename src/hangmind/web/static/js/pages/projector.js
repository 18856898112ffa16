import { get, post } from "../api.js";
import { $, element, onUse, open, pathId, show } from "../dom.js";
import { writeCover } from "../marks.js";
import { playNext } from "../start.js";

const path = `/site/challenges/${pathId()}`;

onUse($("together"), async () => {
  const run = history.state ?? (await post(`${path}/runs`, { name: "Whole class" }));
  // Going Back to show the code to a latecomer must not start the class over.
  history.replaceState(run, "");
  await playNext(run, "?large");
});

open(async () => {
  const challenge = await get(path);
  const start = challenge.link.slice(0, -challenge.id.length).replace("http://", "");
  const quarters = challenge.id.match(/.{4}/g).map((quarter) => element("span", {}, quarter));
  writeCover(challenge);
  $("address").replaceChildren(element("div", {}, start), element("div", {}, ...quarters));
  $("code").src = `${path}/code.svg`;
  show({ "only-here": challenge.only_here });
});
