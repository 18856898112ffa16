import { get } from "../api.js";
import { $, element, onReturn, onUse, show, write } from "../dom.js";
import { fillWithWordChoice, valuesOf } from "../forms.js";
import { link } from "../links.js";
import { forget, isSettled, noteEnding, recall, remember } from "../memory.js";
import { drawRecord } from "../record.js";
import { drawCover } from "../scene.js";
import { deal, goTo, parameter, playLevel } from "../start.js";
import { capitals, dayName, tr } from "../text.js";

const form = $("choices");
const MIDNIGHT_CHECK_MS = 1000;
/** The attempt that the daily's button speaks of, and the day on which it was looked for. */
let shownDaily = null;
let shownDay = today();

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

/** A remembered game in the chosen theme's words, or null if the server no longer has it. */
async function find(id) {
  if (!id) return null;
  try {
    return await get(`/api/v1/games/${encodeURIComponent(id)}?theme=${valuesOf(form).theme}`);
  } catch (error) {
    if (["not_found", "unreadable"].includes(error.code)) return null;
    throw error;
  }
}

function findDaily() {
  const attempt = recall().daily[valuesOf(form).language];
  return find(attempt?.day === today() && attempt.id);
}

function drawChoices() {
  const { practice } = form.elements;
  const level = form.querySelector("[name=level]:checked").dataset;
  practice.disabled = !("practice" in level);
  if (practice.disabled) practice.checked = false;
  // Translators: {level} is a level's title, such as "Evil". "Play: {level}" will do.
  write({ play: tr("Play {level}", { level: level.title }) });
  if ($("own-level")) write({ "own-level": level.summary });
  drawCover(valuesOf(form).theme);
}

async function drawUnfinished() {
  // One that cannot be loaded just now stays remembered, and hides none of the others.
  const found = await Promise.allSettled(recall().unfinished.map(find));
  const games = found.map(({ value }) => value).filter(Boolean);
  // The last move's answer may never have reached the game's own page.
  games.forEach(noteEnding);
  // Of the games in which nothing has happened, only the latest is worth going back to.
  const untouched = games.slice(1).filter((game) => !game.revision);
  for (const { id } of untouched) forget(id);
  const open = games.filter((game) => !isSettled(game) && !untouched.includes(game));
  show({ resume: open.length, unfinished: open.length > 1 });
  if (open.length) $("resume").href = link("game", open[0].id);
  $("unfinished-games").replaceChildren(...open.map(unfinishedRow));
}

function unfinishedRow({ id, day, spelled, language, direction, wording }) {
  const facts = [day && dayName(day), wording.category, wording.lives_left].filter(Boolean);
  const blanks = { class: "blanks", lang: language, dir: direction, "aria-hidden": true };
  const drop = element("button", { class: "button quiet" }, tr("Forget it"));
  onUse(drop, async () => {
    forget(id);
    await drawUnfinished();
    $($("unfinished").hidden ? "play" : "unfinished-title").focus();
  });
  const way = element(
    "a",
    { href: link("game", id) },
    element("strong", {}, wording.title),
    element("span", blanks, capitals(spelled, language)),
    element("span", { class: "soft small" }, facts.join(" · ")),
  );
  return element("li", {}, way, drop);
}

function dailyTexts(game) {
  if (!game) {
    return [tr("Play today’s word"), tr("One word, the same for everyone today. No tricks.")];
  }
  const { closing, lives_left: lives } = game.wording;
  return isSettled(game)
    ? [tr("See your result"), `${closing[0]} ${tr("A new word comes at midnight.")}`]
    : [tr("Go on with it"), `${tr("You have begun today’s word.")} ${lives}.`];
}

async function drawDaily() {
  shownDay = today();
  shownDaily = await findDaily();
  const [daily, note] = dailyTexts(shownDaily);
  write({ daily, "daily-note": note });
}

// The page is of use without any of these, so a failure is not worth a message.
async function refresh() {
  await Promise.allSettled([drawUnfinished(), drawDaily()]);
  await drawRecord(valuesOf(form).level).catch(() => {});
}

form.addEventListener("change", () => {
  drawChoices();
  remember((memory) => {
    memory.choices = valuesOf(form);
  });
  refresh();
});

onUse(form, () => playLevel(valuesOf(form)));

for (const button of document.querySelectorAll("#own-lists button")) {
  const { language, category } = button.dataset;
  onUse(button, () => playLevel({ ...valuesOf(form), language, category }));
}

onUse($("daily"), async () => {
  const { language, theme } = valuesOf(form);
  if (shownDaily?.language === language) return goTo(shownDaily.id);
  const day = today();
  const { id } = (await findDaily()) ?? (await deal({ level: "daily", language, theme, day }));
  remember((memory) => {
    memory.daily[language] = { day, id };
  });
  goTo(id);
});

onUse($("mind"), async () => {
  const { language, theme } = valuesOf(form);
  goTo((await deal({ level: "mind", language, theme, shape: $("shape").value })).id);
});

onUse($("same-board"), async () => {
  goTo((await deal({ board: parameter("board"), theme: valuesOf(form).theme })).id);
});

show({ content: true, invitation: parameter("board") });
fillWithWordChoice(form, recall().choices);
drawChoices();
onReturn(refresh);
// One timer for midnight would be late by as long as the device had slept.
setInterval(() => shownDay === today() || refresh(), MIDNIGHT_CHECK_MS);
refresh();
