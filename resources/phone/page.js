
// Shows what the address asks for, and asks for whatever it leaves out. It never guesses.
const byId = (id) => document.getElementById(id);
const main = document.querySelector("main");
const bar = make("nav", { id: "bar" });
const asking = make("div", { id: "asking" });
const stage = make("div", { id: "stage" });
const rounds = all(document, "#rounds > a");
const tables = all(document, "#tables > a").map((link) => link.textContent);
let view = null;

function addressOf(wanted) {
  return `#${new URLSearchParams(Object.entries(wanted).filter(([, value]) => value))}`;
}

function menu(label, options, value, addressFor) {
  const select = make("select", {}, ...options.map((option) => new Option(...option)));
  select.value = value ?? "";
  select.onchange = () => { location.hash = addressFor(select.value); };
  return labelled(select, label);
}

function show(...elements) {
  for (const element of elements) element.classList.add("shown");
}

function showBoard(board, table, ...keys) {
  view = new BoardView(board, +table, ["terrain-editor", document.body.dataset.key, ...keys].join("/"));
  stage.append(view.sheet);
}

function complain(words) {
  asking.append(make("p", { className: "problem" }, words));
}

// Asks a question with a copy of one of the front's lists of links.
function ask(question, id, addressAt) {
  const links = byId(id).cloneNode(true);
  links.removeAttribute("id");
  all(links, "a").forEach((link, index) => { link.href = addressAt(index); });
  asking.append(make("h2", {}, question), links);
}

function fillBar(table, round) {
  const home = make("a", { href: "#" }, "‹ ", make("bdi", {}, document.title));
  const tableNames = [["Table…", ""], ...tables.map((number) => [`Table ${number}`, number])];
  const roundNames = [["Round…", ""], ...rounds.map((_, index) => [`Round ${index + 1}`, index + 1])];
  bar.append(
    home,
    menu("Table", tableNames, table, (picked) => addressOf({ table: picked, round })),
    menu("Round", roundNames, round, (picked) => addressOf({ table, round: picked })),
  );
}

function showDispositions(section, table, round, layout) {
  const links = all(section, ".question a");
  for (const link of links) {
    link.dataset.layout ??= link.hash.split("=")[1];
    link.href = addressOf({ table, round, layout: link.dataset.layout });
  }
  if (!links.some((link) => link.dataset.layout === layout)) {
    return show(section, section.firstChild, section.querySelector(".question"));
  }
  const board = byId(`layout=${layout}`);
  describe(round, board.querySelector("summary b").textContent);
  showBoard(board, table, table, round, board.dataset.key);
}

// Writes the round's time and what is played in it over the map.
function describe(round, mapName = "") {
  const lines = round ? all(rounds[round - 1], "b, small").map((line) => line.textContent) : [];
  const words = lines.join(" · ");
  const name = words.includes(mapName) ? "" : make("b", {}, mapName);
  stage.append(make("p", { id: "about" }, make("span", {}, words), name));
}

function showRound(table, round, layout) {
  const section = byId(`round=${round}`);
  if (section.querySelector(".question")) return showDispositions(section, table, round, layout);
  const anchor = byId(`table=${table}&round=${round}`);
  const boards = anchor ? [anchor.closest(".board")] : all(section, ".board");
  if (boards.length > 1) {
    const addressAt = (index) => addressOf({ table: tables[index], round });
    return ask(`Round ${round}: which table?`, "tables", addressAt);
  }
  describe(round, boards[0].firstChild.querySelector("small")?.textContent);
  showBoard(boards[0], table, table, round, (anchor ?? boards[0]).dataset.key);
}

function showEvent(asked) {
  let [table, round] = [asked.get("table"), asked.get("round")];
  if (table !== null && !tables.includes(table)) {
    complain(`This event has no table ${table}. Pick your table below, or ask the organiser.`);
    fillBar(null, null);
    return ask("Which table?", "tables", (index) => addressOf({ table: tables[index], round }));
  }
  if (round !== null && !byId(`round=${round}`)) {
    complain(`This event has no round ${round}.`);
    round = null;
  } else if (table === null && round === null) {
    const layout = byId(`layout=${asked.get("layout")}`);
    if (!layout) return show(byId("front"));
    fillBar(null, null);
    describe(null, layout.querySelector("summary b").textContent);
    return showBoard(layout, null, layout.dataset.key);
  } else if (rounds.length === 1) {
    round = "1";
  }
  if (tables.length === 1) [table] = tables;
  fillBar(table, round);
  if (round) return showRound(table, round, asked.get("layout"));
  const question = table ? `Table ${table}: which round?` : "Which round?";
  ask(question, "rounds", (index) => addressOf({ table, round: index + 1 }));
}

function showSingleBoard() {
  const boards = all(main, ".board");
  const board = boards.find(({ id }) => `#${id}` === location.hash) ?? boards[0];
  if (boards.length > 1) {
    const names = boards.map((other) => [other.firstChild.textContent.trim(), other.id]);
    bar.append(menu("Which map", names, board.id, (id) => `#${id}`));
  }
  showBoard(board, null, board.id, board.dataset.key);
}

function followAddress() {
  view = null;
  for (const part of [bar, asking, stage]) part.replaceChildren();
  for (const part of all(main, ".shown")) part.classList.remove("shown");
  if (rounds.length) showEvent(new URLSearchParams(location.hash.slice(1)));
  else showSingleBoard();
  bar.hidden = !bar.children.length;
  scrollTo(0, 0);
}

if (rounds.length) main.prepend(bar, asking, stage);
else main.firstChild.after(bar, stage);
addEventListener("hashchange", followAddress);
for (const change of ["storage", "pageshow", "visibilitychange"]) addEventListener(change, () => view?.showTicks());
followAddress();
document.documentElement.classList.add("scripted");
