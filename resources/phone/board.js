
// Adds tabs, zoom and ticks to a board that the page already holds. Words are only ever added as text.
const all = (parent, selector) => [...parent.querySelectorAll(selector)];

function make(tag, properties = {}, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

function labelled(element, label) {
  element.setAttribute("aria-label", label);
  return element;
}

// Tells whether a list such as "Tables 1–4, 7" has a table.
function namesTable(words, table) {
  const runs = [...words.matchAll(/(\d+)(?:–(\d+))?/g)];
  return runs.some(([, first, last = first]) => +first <= table && table <= +last);
}

let lastTab = null; // One who goes from table to table wants the same tab on each.

// It works on a copy of the board's markup, so that nothing of one table is left for the next.
class BoardView {
  constructor(board, table, tickPrefix) {
    this.sheet = board.querySelector(".sheet").cloneNode(true);
    this.tickPrefix = tickPrefix;
    this.map = this.sheet.querySelector(".map");
    this.chosen = null;
    this.zoom = new Zoom(this.map, (target) => this.tapOnMap(target), () => this.enableZoomButtons());
    if (table) this.keepOnlyTable(table);
    this.rows = all(this.sheet, ".rows > li");
    this.addTools();
    this.addTicks();
  }

  // Drops what is said of other tables, and puts this table's own pieces in their rows.
  keepOnlyTable(table) {
    for (const part of all(this.sheet, "[data-tables]")) {
      if (!namesTable(part.dataset.tables, table)) part.remove();
    }
    const kit = all(this.sheet, ".kit").find((fold) => namesTable(fold.firstChild.textContent, table));
    for (const line of kit ? all(kit, "p") : []) {
      const number = line.removeChild(line.firstChild).textContent;
      for (const row of all(this.sheet, `li[data-n="${number}"]`)) {
        row.dataset.rules = line.dataset.rules;
        row.querySelector("strong").after(make("small", { className: "own" }, line.textContent));
      }
      // The map has the commonest piece, whose walls a piece of another class does not have.
      const [base, ...others] = all(this.map, `.parts [data-n="${number}"]`);
      if (base && base.classList[0] !== line.dataset.look.split(" ")[0]) {
        for (const part of others) part.remove();
      }
      base?.setAttribute("class", line.dataset.look);
    }
    this.sheet.querySelector(".kits")?.remove();
  }

  addTools() {
    this.panes = all(this.sheet, ".pane").reverse();
    for (const pane of this.panes) pane.open = true;
    this.tabs = this.panes.map((pane) => (
      make("button", { onclick: () => this.openTab(pane) }, pane.dataset.tab)
    ));
    this.zoomButtons = [
      labelled(make("button", { onclick: () => this.zoomBy(0.5) }, "−"), "Zoom out"),
      labelled(make("button", { onclick: () => this.zoomBy(2) }, "+"), "Zoom in"),
    ];
    this.map.after(make("div", { className: "tools" }, ...this.tabs, ...this.zoomButtons));
    this.enableZoomButtons();
    this.showPane(this.panes.find((pane) => pane.dataset.tab === lastTab) ?? this.panes[0]);
  }

  enableZoomButtons() {
    this.zoomButtons[0].disabled = this.zoom.level <= 1;
    this.zoomButtons[1].disabled = this.zoom.level >= MOST_ZOOM;
  }

  zoomBy(factor) {
    const shapes = this.shapesOf(this.chosen);
    if (!shapes.length) return this.zoom.zoomAbout(this.zoom.centre, factor);
    const { x, y, width, height } = boxAround(shapes);
    this.zoom.lookAt({ x: x + width / 2, y: y + height / 2 }, this.zoom.level * factor);
  }

  showPane(shown) {
    this.pane = shown;
    this.panes.forEach((pane, index) => {
      pane.hidden = pane !== shown;
      this.tabs[index].setAttribute("aria-pressed", pane === shown);
    });
    this.map.classList.toggle("moving", shown?.dataset.tab === "Moves");
  }

  openTab(pane) {
    this.choose(null);
    this.showPane(pane);
    lastTab = pane.dataset.tab;
    scrollBy(0, Math.min(0, this.sheet.getBoundingClientRect().top));
  }

  // Choosing

  shapesOf(row) {
    return row ? all(this.map, `path[data-n="${row.dataset.n}"]`) : [];
  }

  tapOnMap(target) {
    const number = target.closest("[data-n]")?.dataset.n;
    const rows = this.rows.filter((row) => number && row.dataset.n === number);
    this.choose(rows.find((row) => this.pane.contains(row)) ?? rows.at(-1) ?? null);
  }

  choose(row) {
    for (const part of all(this.sheet, ".chosen")) part.classList.remove("chosen");
    for (const rule of all(this.sheet, ".rows .key")) rule.remove();
    for (const other of this.rows) other.querySelector("[type=radio]").checked = other === row;
    this.chosen = row;
    if (!row) return;
    const tapes = all(this.map, `.t${row.querySelector("[type=radio]").value}`);
    for (const part of [...tapes, ...all(this.map, `[data-n="${row.dataset.n}"]`)]) part.classList.add("chosen");
    const rules = all(this.sheet, ".rule");
    row.append(...(row.dataset.rules?.match(/\d+/g) ?? []).map((index) => rules[index].cloneNode(true)));
    this.showPane(row.closest(".pane"));
    this.zoom.bringIntoView([...this.shapesOf(row), ...tapes.flatMap((group) => all(group, ":not(.line)"))]);
    this.scrollToRow(row);
  }

  // The map stays at the top of the screen, and may cover the list.
  scrollToRow(row) {
    const figure = this.map.parentElement.getBoundingClientRect();
    const { top, bottom, left } = row.getBoundingClientRect();
    const spare = top - (left < figure.right - 1 ? figure.height : 0);
    scrollBy(0, Math.min(spare, Math.max(0, bottom - innerHeight)));
  }

  // Ticks

  addTicks() {
    for (const row of this.rows) {
      row.querySelector("[type=radio]").onclick = () => this.choose(row === this.chosen ? null : row);
      const box = make("input", { type: "checkbox", onchange: () => this.tick([row], box.checked) });
      const name = row.querySelector("strong").textContent;
      row.append(make("label", { className: "tick" }, labelled(box, `Done: ${name}`)));
    }
    for (const list of all(this.sheet, ".rows")) {
      const onclick = () => confirm("Untick all of these?") && this.tick([...list.children], false);
      const count = make("span");
      count.setAttribute("aria-live", "polite");
      list.before(make("p", { className: "count" }, count, make("button", { onclick }, "Untick all")));
    }
    this.showTicks();
  }

  keyOf(row) {
    return `${this.tickPrefix}/${row.dataset.job ?? row.dataset.n}`;
  }

  tick(rows, isPlaced) {
    for (const row of rows) setTicked(this.keyOf(row), isPlaced);
    this.showTicks();
  }

  showTicks() {
    const placed = new Set(this.rows.filter((row) => isTicked(this.keyOf(row))));
    for (const row of this.rows) {
      row.classList.toggle("placed", placed.has(row));
      row.querySelector(".tick input").checked = placed.has(row);
    }
    const numbers = new Set([...placed].map((row) => row.dataset.n));
    for (const part of all(this.map, "[data-n]")) part.classList.toggle("placed", numbers.has(part.dataset.n));
    for (const list of all(this.sheet, ".rows")) {
      const done = all(list, ".placed").length;
      const [count, untick] = list.previousSibling.children;
      count.textContent = `${done} of ${list.children.length} done${unsavedTicks.size ? " (not saved)" : ""}`;
      untick.hidden = !done;
    }
  }
}
