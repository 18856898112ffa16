// A challenge's words and clues, in rows that can be mended, masked or dropped.

import { post } from "./api.js";
import { CluePreview, toggled } from "./clue.js";
import { $, element, show, write } from "./dom.js";
import { tr, trPlural } from "./text.js";

/** In a long list, the rows that are pointed out may be out of sight. */
function clueWarning(rows) {
  const count = rows.filter(({ cautions }) => cautions.length).length;
  if (!count || rows.length === 1) return "";
  return trPlural(
    "{count} clue may give a word away. It is marked below.",
    "{count} clues may give a word away. They are marked below.",
    count,
  );
}

export class Editor {
  /** Each has a `word` and a `clue`, and may have `hidden`, `shown`, `dropped` and `number`. */
  rows = [];
  #views = new Map();
  #editable = true;
  #onEdit;

  /** `onEdit(row, change)` hears of each change, which the row has by then. */
  constructor(onEdit) {
    this.#onEdit = onEdit;
  }

  /** The rows to play. One that was added and left empty is not among them. */
  get #kept() {
    return this.rows.filter((row) => !row.dropped && (row.word.trim() || row.clue.trim()));
  }

  get entries() {
    return this.#kept.map(({ word, clue, hidden, shown, number }) => {
      return { word, clue, hidden, shown, number };
    });
  }

  /** A lone secret is not `editable`, as its fields are beside it. */
  draw(rows, editable = true) {
    // Drawing the same rows again would take the focus from someone who has begun to mend one.
    if (JSON.stringify([rows, editable]) === JSON.stringify([this.rows, this.#editable])) return;
    [this.rows, this.#editable] = [rows, editable];
    this.#views.clear();
    $("entries").replaceChildren(...rows.map((row, index) => this.#item(row, index + 1)));
  }

  add({ word = "", clue = "" } = {}) {
    const row = { word, clue };
    this.rows.push(row);
    $("entries").append(this.#item(row, this.rows.length));
    this.focus(this.rows.length - 1);
  }

  focus(index) {
    $("entries").children[index]?.querySelector("input")?.focus();
  }

  /** Throws the fault of the first row that cannot be played, and leads to that row. */
  checkRows() {
    const faulty = this.#kept.find((row) => this.#views.get(row).fault.textContent);
    if (!faulty) return;
    this.focus(this.rows.indexOf(faulty));
    throw new Error(this.#views.get(faulty).fault.textContent);
  }

  /** Show each clue as players will see it, and whatever would spoil the game. */
  async preview({ title, language }) {
    const [views, { entries }] = [this.#kept.map((row) => this.#views.get(row)), this];
    const seen = entries.length ? await post("/site/previews", { entries, title, language }) : {};
    for (const [index, { fault, clue, cautions }] of views.entries()) {
      const row = seen.rows[index];
      fault.textContent = row.fault;
      const repeated = row.is_repeated ? [tr("This word is in the list more than once.")] : [];
      cautions.textContent = [...repeated, ...row.cautions].join(" ");
      clue.draw(row);
    }
    write({
      warning: seen.keyboard_warning,
      "title-warning": seen.title_warning,
      "clue-warning": clueWarning(seen.rows ?? []),
    });
    show({ "how-to-mask": entries.some(({ clue }) => clue.trim()) });
  }

  #edit(row, change) {
    Object.assign(row, change);
    this.#onEdit(row, change);
  }

  #item(row, number) {
    const view = {
      fault: element("p", { class: "small wrong", id: `fault-${number}` }),
      clue: new CluePreview((piece) => this.#edit(row, toggled(row, piece))),
      cautions: element("p", { class: "small caution", id: `cautions-${number}` }),
    };
    this.#views.set(row, view);
    const remarks = element("div", { class: "remarks" }, view.fault, view.clue.node, view.cautions);
    if (!this.#editable) {
      return element("li", {}, element("strong", { dir: "auto" }, row.word), remarks);
    }
    const { longestWord, longestClue } = $("entries").dataset;
    const fields = [
      this.#field(row, "word", tr("Word {number}", { number }), longestWord, view.fault),
      this.#field(row, "clue", tr("Clue {number}", { number }), longestClue, view.cautions),
    ];
    const drop = this.#dropButton(row, number, fields, remarks);
    return element("li", { class: "editor" }, ...fields, drop, remarks);
  }

  #field(row, name, label, maxlength, remark) {
    const input = element("input", {
      class: name,
      "aria-label": label,
      "aria-describedby": remark.id,
      maxlength,
      dir: "auto",
      spellcheck: false,
      autocapitalize: "none",
    });
    input.value = row[name];
    input.addEventListener("input", () => this.#edit(row, { [name]: input.value }));
    // Enter after mending a row should not send the whole form.
    input.addEventListener("keydown", (event) => event.key === "Enter" && event.preventDefault());
    return input;
  }

  #dropButton(row, number, fields, remarks) {
    const drop = element("button", { class: "drop", type: "button" });
    const draw = () => {
      const dropped = Boolean(row.dropped);
      drop.textContent = dropped ? "↺" : "×";
      drop.title = dropped
        ? tr("Put word {number} back", { number })
        : tr("Drop word {number}", { number });
      drop.setAttribute("aria-label", drop.title);
      for (const input of fields) input.disabled = dropped;
      remarks.hidden = dropped;
    };
    drop.addEventListener("click", () => {
      this.#edit(row, { dropped: !row.dropped });
      draw();
    });
    draw();
    return drop;
  }
}
