"use strict";

const COLUMNS = "abcdefgh";
const DISCS = { X: "black", O: "white" };
const KEYS = {
  ArrowLeft: "back",
  ArrowRight: "forward",
  Home: "first",
  End: "last",
  n: "nextMistake",
  p: "previousMistake",
};

const games = [...document.querySelectorAll("article")];
const chooser = document.getElementById("games");
// The game on show, and its steps: one before each move, and one for the last position.
let game, steps, current;

const isMistake = (step) => "mistake" in step.dataset;

// Each gives the step to go to, or one out of range to stay.
const DESTINATIONS = {
  first: () => 0,
  back: () => current - 1,
  forward: () => current + 1,
  last: () => steps.length - 1,
  nextMistake: () => steps.findIndex((step, at) => at > current && isMistake(step)),
  previousMistake: () => steps.findLastIndex((step, at) => at < current && isMistake(step)),
};

function element(className, text = "") {
  return Object.assign(document.createElement("div"), { className, textContent: text });
}

function shape(name, attributes) {
  const node = document.createElementNS("http://www.w3.org/2000/svg", name);
  Object.entries(attributes).forEach(([key, value]) => node.setAttribute(key, value));
  return node;
}

function drawBoard({ board: line, legal, played, best }) {
  const children = ["", ...COLUMNS].map((letter) => element("label", letter));
  for (let index = 0; index < 64; index++) {
    const row = Math.floor(index / 8) + 1;
    const square = COLUMNS[index % 8] + row;
    if (index % 8 === 0) children.push(element("label", row));
    const cell = element(`cell ${DISCS[line[index]] ?? "empty"}`);
    cell.dataset.square = square;
    cell.classList.toggle("legal", legal.includes(square));
    cell.classList.toggle("played", square === played);
    cell.classList.toggle("best", square === best);
    children.push(cell);
  }
  const count = (symbol) => line.slice(0, 64).split(symbol).length - 1;
  const counts = `Black ${count("X")}, White ${count("O")}`;
  const board = game.querySelector(".board");
  board.replaceChildren(...children);
  board.classList.toggle("white-to-move", line.endsWith("O"));
  board.setAttribute("aria-label", `The board: ${counts}`);
  game.querySelector(".count").textContent = counts;
}

function drawGraph() {
  const graph = game.querySelector(".graph");
  const { width, height } = graph.getBoundingClientRect();
  const scores = steps.map((step) => Number(step.dataset.score));
  const range = 8 * (Math.floor(Math.max(...scores.map(Math.abs)) / 8) + 1);
  const x = (at) => (width * at) / Math.max(steps.length - 1, 1);
  const y = (score) => (height / 2) * (1 - score / range);
  const outline = scores.map((score, at) => `${x(at)},${y(score)}`).join(" ");
  const edge = y(scores.at(-1));
  const faults = steps.flatMap((step, at) =>
    isMistake(step) ? [shape("circle", { class: "fault", cx: x(at), cy: y(scores[at]), r: 4 })] : [],
  );
  graph.replaceChildren(
    shape("polygon", { class: "area", points: `0,${height} ${outline} ${width},${edge} ${width},${height}` }),
    shape("line", { class: "level", x1: 0, x2: width, y1: y(0), y2: y(0) }),
    shape("line", { class: "cursor", x1: x(current), x2: x(current), y1: 0, y2: height }),
    ...faults,
  );
  game.querySelector("figcaption").textContent =
    `Black's score, from −${range} to +${range}. The dots are mistakes.`;
}

function showStep(wanted) {
  if (!(wanted in steps)) return;
  current = wanted;
  steps.forEach((step, at) => (step.hidden = at !== current));
  game.querySelectorAll(".moves button").forEach((button, at) => {
    button.setAttribute("aria-current", at === current);
  });
  drawBoard(steps[current].dataset);
  drawGraph();
}

function showGame(wanted) {
  chooser.selectedIndex = wanted in games ? wanted : 0;
  game = games[chooser.selectedIndex];
  games.forEach((other) => (other.hidden = other !== game));
  steps = [...game.querySelectorAll(".step")];
  showStep(0);
}

// `#23` is move 23, and `#2.23` is that move of the second game.
function followLink() {
  const [move, gameNumber = 1] = location.hash.slice(1).split(".").map(Number).reverse();
  showGame(gameNumber - 1);
  showStep(move - 1);
}

document.addEventListener("click", ({ target, clientX }) => {
  const button = target.closest("button");
  const graph = target.closest(".graph")?.getBoundingClientRect();
  if (button?.dataset.go) showStep(DESTINATIONS[button.dataset.go]());
  else if (button) {
    showStep(Number(button.dataset.step));
    game.querySelector(".board").scrollIntoView({ block: "nearest" });
  } else if (graph) showStep(Math.round(((clientX - graph.left) / graph.width) * (steps.length - 1)));
  else if (target.closest(".board")) showStep(current + 1);
});

document.addEventListener("keydown", (event) => {
  const destination = DESTINATIONS[KEYS[event.key] ?? KEYS[event.key.toLowerCase()]];
  if (!destination || event.altKey || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  showStep(destination());
});

chooser.addEventListener("change", () => showGame(chooser.selectedIndex));
window.addEventListener("hashchange", followLink);
window.addEventListener("resize", drawGraph);
followLink();
