// What a maker has changed in the rows of a list, kept so that it outlasts a new reading of it.
//
// A correction belongs to a line of the list, and a corrected text to a column of that line. So
// both stay when the columns are swapped. Once the list itself changes, its lines have moved: a
// correction then follows only a row that is read just as it was.

const cellsOf = ({ word, clue }) => [word, clue].sort();

const isSame = (a, b) => JSON.stringify(a) === JSON.stringify(b);

export class Corrections {
  #columns = {};
  #read = [];
  #byRow = new Map();

  constructor({ all = [], source = "" } = {}) {
    this.all = all;
    this.source = source;
  }

  /** How many belong to no row of this reading. */
  get unused() {
    return this.all.length - this.#byRow.size;
  }

  /**
   * The rows of `reading` as corrected, with the `index` of each. `source` stands for whatever
   * decides the list's lines.
   */
  applyTo({ rows, columns = [] }, source) {
    const columnOf = (wanted) => columns.find(({ role }) => role === wanted)?.number;
    this.#columns = { word: columnOf("word") ?? 1, clue: columnOf("clue") ?? "clue" };
    this.#read = rows;
    this.#findRows(source === this.source);
    this.source = source;
    return rows.map((row, index) => this.#corrected(row, index));
  }

  /** `change` may hold a `word`, a `clue`, or anything else that is to stay with the row. */
  note({ index }, change) {
    if (!this.#byRow.has(index)) {
      this.all.push({ texts: {}, marks: {} });
      this.#attach(this.all.at(-1), index);
    }
    const { texts, marks } = this.#byRow.get(index);
    for (const [name, value] of Object.entries(change)) {
      if (name in this.#columns) texts[this.#columns[name]] = value;
      else marks[name] = value;
    }
  }

  #corrected(row, index) {
    const { texts = {}, marks = {} } = this.#byRow.get(index) ?? {};
    const word = texts[this.#columns.word] ?? row.word;
    // A clue that was typed while the list had none belongs to no column.
    const clue = texts[this.#columns.clue] ?? texts.clue ?? row.clue;
    return { index, skipped: row.skipped, word, clue, ...marks };
  }

  #findRows(linesStand) {
    this.#byRow.clear();
    for (const correction of this.all) {
      if (!linesStand) correction.place = null;
      const where = (fits) =>
        this.#read.flatMap((row, index) => (fits(row) && !this.#byRow.has(index) ? [index] : []));
      const onItsLine = where((row) => row.place === correction.place);
      const [index] =
        onItsLine.length === 1 ? onItsLine : where((row) => isSame(cellsOf(row), correction.cells));
      if (index !== undefined) this.#attach(correction, index);
    }
  }

  #attach(correction, index) {
    const row = this.#read[index];
    Object.assign(correction, { place: row.place, cells: cellsOf(row) });
    this.#byRow.set(index, correction);
  }
}
