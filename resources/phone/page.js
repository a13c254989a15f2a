
"use strict";
// Draws the content of setup sheets, as terrain_editor/sheets/phone_page/ packs it.
// Lengths on the map are inches. Users' words only ever become textContent.
const byId = (id) => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const shared = (index) => data.shared[index];
const map = byId("map");
const MARGIN = 0.045; // Round the table, as a share of its longer side.
const MOST_ZOOM = 8;
const SPOT_OUTLINES = { dot: "M-4 0a4 4 0 0 0 8 0a4 4 0 0 0-8 0", triangle: "M0-6L5.5 4H-5.5Z" };
const TAP = 8; // Pixels that a finger may slip.

let board, pieces, storageKey, ticks, chosen, view, marks;

function addShape(parent, tag, attributes, words = "") {
  const made = document.createElementNS(map.namespaceURI, tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.textContent = words;
  return parent.appendChild(made);
}

function addElement(parent, tag, className = "", words = "") {
  const made = Object.assign(document.createElement(tag), { className, textContent: words });
  return parent.appendChild(made);
}

function offer(select, options, wanted) {
  select.replaceChildren(...options.map(([label, value]) => new Option(label, value)));
  if (options.some(([, value]) => String(value) === wanted)) select.value = wanted;
  select.hidden = options.length < 2;
}

// What is kept

function readStored(key) {
  try {
    return JSON.parse(localStorage.getItem(key));
  } catch {
    return null; // Some browsers keep nothing for a file. Ticks then last until it is closed.
  }
}

function store(key, value) {
  try {
    localStorage.setItem(key, JSON.stringify(value));
  } catch {
    byId("count").textContent += " (not saved)";
  }
}

// Which board

function followAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const last = readStored(`terrain-editor/${data.name}`) ?? {};
  const wanted = (name) => asked.get(name) ?? last[name];
  offer(byId("round"), data.rounds.map((_, i) => [`Round ${i + 1}`, i + 1]), wanted("round"));
  offer(byId("table"), data.tables.map((t) => [`Table ${t.number}`, t.number]), wanted("table"));
  const round = data.rounds[byId("round").selectedIndex];
  const table = data.tables[byId("table").selectedIndex];
  offer(byId("choice"), round.choices ?? [], wanted("choice"));
  byId("about").textContent = round.text;
  board = data.boards[round.choices ? byId("choice").value : table.boards[byId("round").selectedIndex]];
  storageKey = `terrain-editor/${data.name}/${table.number}/${byId("round").value}/${board.key}`;
  ticks = new Set(readStored(storageKey) ?? []);
  pieces = board.rows.map(([label, name, details, x, y, spots]) => (
    { label: shared(label), name: shared(name), details: shared(details).map(shared), x, y, spots }
  ));
  chosen = -1;
  drawBoard();
  listPieces();
  writeChapters();
  fit();
}

function goToChoices() {
  const picked = ["table", "round", "choice"].map((id) => [id, byId(id).value]).filter(([, v]) => v);
  store(`terrain-editor/${data.name}`, Object.fromEntries(picked));
  location.hash = new URLSearchParams(picked);
}

// The list

function listPieces() {
  byId("pieces").replaceChildren(...pieces.map((piece, index) => {
    const row = byId("row").content.firstElementChild.cloneNode(true);
    for (const field of ["label", "name"]) {
      row.querySelector(`.${field}`).textContent = piece[field];
    }
    row.querySelector(".readings").append(...piece.spots.map(readingLine));
    for (const line of piece.details) addElement(row.querySelector(".details"), "p", "", line);
    row.querySelector(".open").onclick = () => choose(index === chosen ? -1 : index);
    row.querySelector("input").onchange = (event) => tick([index], event.target.checked);
    return row;
  }));
  byId("pieces").parentElement.scrollTop = 0;
}

function readingLine([what, , , readings]) {
  const line = document.createElement("li");
  const [words] = shared(what);
  line.append(`${words[0].toUpperCase()}${words.slice(1)} `);
  readings.map(shared).forEach(([edge, figure], index) => {
    const number = document.createElement("b");
    number.textContent = figure;
    line.append(index ? ", " : "", number, `\u00a0from\u00a0${edge}`);
  });
  return line;
}

function choose(index) {
  chosen = index;
  refresh();
  byId("pieces").children[index]?.scrollIntoView({ block: "nearest" });
}

function tick(indices, isPlaced) {
  for (const index of indices) isPlaced ? ticks.add(index) : ticks.delete(index);
  refresh();
  store(storageKey, [...ticks]);
}

function refresh() {
  const mark = (element, index) => {
    element.classList.toggle("placed", ticks.has(index));
    element.classList.toggle("chosen", index === chosen && index >= 0);
  };
  drawMarks();
  for (const element of map.querySelectorAll("[data-piece]")) mark(element, +element.dataset.piece);
  [...byId("pieces").children].forEach((row, index) => {
    mark(row, index);
    row.querySelector("input").checked = ticks.has(index);
  });
  byId("count").textContent = `${ticks.size} of ${pieces.length} placed`;
  byId("clear").hidden = !ticks.size;
}

// The text

function writeChapters() {
  byId("chapters").replaceChildren();
  for (const [title, entries] of board.chapters.map(shared)) {
    const chapter = addElement(byId("chapters"), "section");
    addElement(chapter, "h2", "", title);
    for (const [words, style, numbers] of entries.map(shared)) {
      const line = addElement(chapter, "p");
      if (style) drawSwatch(line, style);
      addElement(line, "span", "", words);
      if (numbers) addElement(line, "b", "", numbers);
    }
  }
  byId("credit").textContent = shared(board.credit);
}

function drawSwatch(parent, style) {
  const swatch = addShape(parent, "svg", { class: "swatch", viewBox: "0 0 28 18", "aria-hidden": true });
  const sample = style.endsWith("fence") ? "M2 9H26" : "M2 2H26V16H2Z";
  addShape(swatch, "path", { class: style, d: style.startsWith("sign") ? "M14 9h0" : sample });
}

// The map

function drawBoard() {
  const [width, depth] = board.size;
  map.replaceChildren();
  addShape(map, "rect", { class: "board", width, height: depth });
  drawMarkings(board.under);
  let grid = "";
  for (let x = board.grid; x < width - 0.1; x += board.grid) grid += `M${x} 0V${depth}`;
  for (let y = board.grid; y < depth - 0.1; y += board.grid) grid += `M0 ${y}H${width}`;
  addShape(map, "path", { class: "grid", d: grid });
  for (const [x, y, angle, parts] of board.shapes) {
    const group = addShape(map, "g", { transform: `translate(${x} ${y}) rotate(${angle})` });
    for (const [outline, style, piece] of parts) {
      addShape(group, "path", { class: `part ${shared(style)}`, d: shared(outline), "data-piece": piece });
    }
  }
  drawMarkings(board.over);
  for (const [caption, x, y] of board.captions) {
    const [words, kind, size] = shared(caption);
    // Browsers draw very small fonts badly, so the text is scaled down from a usual size.
    const transform = `translate(${x} ${y}) scale(${size / 10})`;
    addShape(map, "text", { class: `caption ${kind}-caption`, "font-size": 10, transform }, words);
  }
  marks = addShape(map, "g", {});
}

function drawMarkings(markings) {
  for (const [style, d] of shared(markings)) addShape(map, "path", { class: `marking ${style}`, d });
}

// Numbers and readings keep their size on the screen, so they are drawn again at each zoom.
function drawMarks() {
  const [width, depth] = board.size;
  const pixel = 1 / map.getScreenCTM().a;
  const write = (words, x, y, look, size, turn = 0) => addShape(marks, "text", {
    class: look, "font-size": size, transform: `translate(${x} ${y}) rotate(${turn}) scale(${pixel})`,
  }, words);
  marks.replaceChildren();
  write("North", width / 2, -8 * pixel, "edge", 11);
  write("South", width / 2, depth + 8 * pixel, "edge", 11);
  write("West", -8 * pixel, depth / 2, "edge", 11, -90);
  write("East", width + 8 * pixel, depth / 2, "edge", 11, 90);
  pieces.forEach(({ label, x, y }, index) => {
    addShape(marks, "circle", { class: "tag", cx: x, cy: y, r: 9 * pixel, "data-piece": index });
    write(label, x, y, "number", label.length > 2 ? 8 : 11);
  });
  for (const [form, words, points] of board.notes) {
    const [[x, y], [toX, toY] = [x, y]] = points.slice(-2);
    const turn = Math.atan2(toY - y, toX - x) * 180 / Math.PI;
    if (form !== "text") addShape(marks, "polyline", { class: form, points: points.join(" ") });
    if (form === "arrow") {
      const transform = `translate(${toX} ${toY}) rotate(${turn}) scale(${pixel})`;
      addShape(marks, "polyline", { class: form, points: "-9,-6 0,0 -9,6", transform });
    }
    write(words, (x + toX) / 2, (y + toY) / 2, "words", 12);
  }
  const figures = [];
  for (const [what, x, y, readings] of pieces[chosen]?.spots ?? []) {
    for (const [edge, figure] of readings.map(shared)) {
      const [x1, y1] = { North: [x, 0], South: [x, depth], West: [0, y], East: [width, y] }[edge];
      addShape(marks, "line", { class: "tape", x1, y1, x2: x, y2: y });
      figures.push([figure, (x1 + x) / 2, (y1 + y) / 2]);
    }
    const [, mark] = shared(what);
    const transform = `translate(${x} ${y}) scale(${pixel})`;
    addShape(marks, "path", { class: `spot ${mark}`, d: SPOT_OUTLINES[mark], transform });
  }
  for (const figure of figures) write(...figure, "figure", 15);
}

function wholeView() {
  const margin = MARGIN * Math.max(...board.size);
  return board.size.map((side) => side + 2 * margin);
}

function lookAt(x, y, zoom) {
  zoom = Math.min(Math.max(zoom, 1), MOST_ZOOM);
  const sides = wholeView().map((side) => side / zoom);
  const [cx, cy] = [x, y].map((at, axis) => {
    const middle = board.size[axis] / 2;
    const slack = (wholeView()[axis] - sides[axis]) / 2;
    return Math.min(Math.max(at, middle - slack), middle + slack);
  });
  view = { x: cx, y: cy, zoom };
  map.setAttribute("viewBox", [cx - sides[0] / 2, cy - sides[1] / 2, ...sides].join(" "));
  refresh();
}

function fit() {
  lookAt(0, 0, 1);
}

function onTable({ clientX, clientY }) {
  return new DOMPoint(clientX, clientY).matrixTransform(map.getScreenCTM().inverse());
}

function zoomAbout({ x, y }, factor) {
  const change = Math.min(Math.max(view.zoom * factor, 1), MOST_ZOOM) / view.zoom;
  lookAt(x + (view.x - x) / change, y + (view.y - y) / change, view.zoom * change);
}

// Fingers: one drags or taps, two pinch.

const fingers = new Map();
let tap = null;
const apart = (a, b) => Math.hypot(a.clientX - b.clientX, a.clientY - b.clientY);

map.onpointerdown = (event) => {
  tap = fingers.size ? null : { start: event, piece: +(event.target.dataset.piece ?? -1) };
  fingers.set(event.pointerId, event);
  map.setPointerCapture(event.pointerId);
};

map.onpointermove = (event) => {
  const before = fingers.get(event.pointerId);
  if (!before || (tap && apart(event, tap.start) < TAP)) return;
  tap = null;
  const other = [...fingers.values()].find((finger) => finger !== before);
  fingers.set(event.pointerId, event);
  if (other) {
    zoomAbout(onTable(other), apart(event, other) / (apart(before, other) || 1));
  } else {
    const [from, to] = [onTable(before), onTable(event)];
    lookAt(view.x + from.x - to.x, view.y + from.y - to.y, view.zoom);
  }
};

map.onpointerup = map.onpointercancel = (event) => {
  fingers.delete(event.pointerId);
  if (tap && event.type === "pointerup") choose(tap.piece);
  tap = null;
};

map.addEventListener("wheel", (event) => {
  event.preventDefault();
  zoomAbout(onTable(event), event.deltaY < 0 ? 1.25 : 0.8);
}, { passive: false });

byId("in").onclick = () => {
  const { x, y } = pieces[chosen] ?? view;
  lookAt(x, y, view.zoom * 1.6);
};
byId("out").onclick = () => zoomAbout(view, 1 / 1.6);
byId("fit").onclick = fit;
byId("clear").onclick = () => confirm("Untick every piece on this table?") && tick([...ticks], false);
for (const id of ["round", "table", "choice"]) byId(id).onchange = goToChoices;
addEventListener("hashchange", followAddress);
addEventListener("resize", refresh);
followAddress();
