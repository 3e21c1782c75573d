"use strict";

// Each board has: key, title, theme, rows (of tiles), shortest, listed and bonus.
// Text from a board only ever goes into the page as `textContent`, so it cannot become markup.
const element = (id) => document.getElementById(id);
const BOARDS = JSON.parse(element("boards").textContent);
const DRAG_REACH = 0.4; // of a tile's side, from its middle; any more and diagonals are hard to draw
const MOST_REFUSED = 1000;

let board; // the one that is shown
let path = []; // the tiles that are traced so far, counted from 0
let drag = null; // while a pointer is down on the tiles: whether it has moved to another
let lastTick = performance.now();

// A solve is { id, milliseconds, found, refused, stopped }. Each try is [word, second].
// They are also kept in the browser, where it allows that, so that a reload loses nothing.
const solves = new Map();

function solveOf(which) {
  if (!solves.has(which.key)) {
    try {
      const kept = JSON.parse(localStorage.getItem("handcap " + which.key));
      if (kept) solves.set(which.key, kept);
    } catch {
      // The browser keeps nothing for this page.
    }
  }
  return solves.get(which.key);
}

function keep() {
  try {
    localStorage.setItem("handcap " + board.key, JSON.stringify(solveOf(board)));
  } catch {
    // The solve lasts only as long as the page is open, which `beforeunload` warns of.
    window.onbeforeunload = (event) => event.preventDefault();
  }
}

function isPlaying() {
  const solve = solveOf(board);
  return Boolean(solve) && !solve.stopped;
}

// The rules

const letters = () => board.rows.flat();
const spelt = (tiles) => tiles.map((tile) => letters()[tile]).join("");

function touch(one, other) {
  const size = board.rows.length;
  const down = Math.abs(Math.floor(one / size) - Math.floor(other / size));
  const across = Math.abs((one % size) - (other % size));
  return Math.max(down, across) === 1;
}

const mayFollow = (tiles, tile) =>
  !tiles.includes(tile) && (tiles.length === 0 || touch(tiles[tiles.length - 1], tile));

// A path that spells the text, or null. `budget` stops a board of one letter from taking for ever.
function pathOf(text, start = [], budget = { steps: 50000 }) {
  if (text === "") return start;
  for (const [tile, letter] of letters().entries()) {
    if (text.startsWith(letter) && mayFollow(start, tile) && budget.steps-- > 0) {
      const whole = pathOf(text.slice(letter.length), [...start, tile], budget);
      if (whole) return whole;
    }
  }
  return null;
}

function play(word) {
  const solve = solveOf(board);
  const shown = word.toUpperCase();
  const isIn = (tries) => tries.some(([tried]) => tried === word);
  const attempt = [word, Math.floor(solve.milliseconds / 1000)];
  if (!/^[a-z]+$/.test(word)) return "A word has only the letters A to Z.";
  if (isIn(solve.found)) return `${shown} is already found.`;
  if (board.listed.includes(word) || board.bonus.includes(word)) {
    solve.found.push(attempt);
    return `${shown}: ${board.listed.includes(word) ? "listed" : "bonus"}.`;
  }
  if (!isIn(solve.refused) && solve.refused.length < MOST_REFUSED) solve.refused.push(attempt);
  if (word.length < board.shortest) return `${shown} is too short.`;
  return pathOf(word) ? `${shown} is not accepted.` : `${shown} cannot be traced.`;
}

// The text that editor/exchange/playtest.py reads back.
function resultsText() {
  const tries = (list) => list.map(([word, second]) => ` ${word}-${second}`).join("");
  const texts = [];
  for (const each of BOARDS) {
    const solve = solveOf(each);
    if (solve && solve.stopped) {
      const seconds = Math.floor(solve.milliseconds / 1000);
      texts.push(
        `handcap-solve 1 ${solve.id} ${each.key} ${seconds} seconds\n` +
          `found${tries(solve.found)}\nrefused${tries(solve.refused)}\nhandcap-end\n`,
      );
    }
  }
  return texts.join("\n");
}

// What is shown

function openBoard(index) {
  board = BOARDS[index];
  const size = board.rows.length;
  const tiles = letters().map((letter, tile) => {
    const button = document.createElement("button");
    const place = `row ${Math.floor(tile / size) + 1}, column ${(tile % size) + 1}`;
    button.textContent = letter;
    button.setAttribute("aria-label", `${letter.toUpperCase()}, ${place}`);
    // A pointer is followed by the handlers below. This is for the keyboard and screen readers.
    button.onclick = (event) => event.detail === 0 && isPlaying() && tap(tile);
    return button;
  });
  element("tiles").style.gridTemplateColumns = `repeat(${size}, minmax(0, 1fr))`;
  element("tiles").replaceChildren(...tiles);
  element("theme").textContent = board.theme;
  element("shortest").textContent = board.shortest;
  element("reply").textContent = "";
  trace([]);
  show();
}

function show() {
  const solve = solveOf(board);
  const found = solve ? solve.found.map(([word]) => word) : [];
  const missed = board.listed.filter((word) => !found.includes(word));
  const listed = board.listed.length - missed.length;
  const isStopped = Boolean(solve && solve.stopped);
  element("before").hidden = Boolean(solve);
  element("playing").hidden = !solve;
  element("entry").hidden = element("stop").hidden = isStopped;
  element("answers").hidden = !isStopped;
  element("score").textContent =
    `${listed} of ${board.listed.length} listed words, and ${found.length - listed} bonus.`;
  element("found").textContent = found.reverse().join(" ");
  // The answers are not so much as hidden in the page until then.
  element("missed").textContent = isStopped ? missed.join(" ") || "None!" : "";
  element("unfound").textContent = isStopped
    ? board.bonus.filter((word) => !found.includes(word)).join(" ")
    : "";
  element("results").value = resultsText();
  element("sending").hidden = element("results").value === "";
  for (const [index, each] of BOARDS.entries()) {
    const its = solveOf(each);
    const state = its ? (its.stopped ? " (done)" : " (started)") : "";
    element("choice").options[index].textContent = each.title + state;
  }
  showClock();
}

function showClock() {
  const seconds = Math.floor((solveOf(board)?.milliseconds ?? 0) / 1000);
  element("clock").textContent = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, "0")}`;
}

function draw(tiles) {
  path = tiles;
  for (const [tile, button] of [...element("tiles").children].entries()) {
    button.classList.toggle("traced", path.includes(tile));
    button.setAttribute("aria-pressed", path.includes(tile));
    button.dataset.step = path.indexOf(tile) + 1;
  }
}

function trace(tiles) {
  draw(tiles);
  element("word").value = spelt(tiles);
}

// What the tester does

const typedWord = () => element("word").value.trim().toLowerCase();

function submit() {
  if (isPlaying() && typedWord()) {
    tick();
    element("reply").textContent = play(typedWord());
    trace([]);
    keep();
    show();
  }
}

// A tile that is in the path cuts it there. One that does not touch its end starts a new word.
function tap(tile) {
  if (path.includes(tile)) trace(path.slice(0, path.indexOf(tile) + 1));
  else trace(mayFollow(path, tile) ? [...path, tile] : [tile]);
}

function tileAt(event, reach) {
  return [...element("tiles").children].findIndex((button) => {
    const box = button.getBoundingClientRect();
    const across = Math.abs(event.clientX - box.left - box.width / 2);
    const down = Math.abs(event.clientY - box.top - box.height / 2);
    return Math.max(across, down) <= reach * box.width;
  });
}

element("tiles").onpointerdown = (event) => {
  const tile = tileAt(event, 0.5);
  if (tile < 0 || !isPlaying() || !event.isPrimary || event.button !== 0) return;
  event.preventDefault();
  element("tiles").setPointerCapture(event.pointerId);
  drag = { hasMoved: false };
  tap(tile);
};

element("tiles").onpointermove = (event) => {
  const tile = drag ? tileAt(event, DRAG_REACH) : -1;
  if (tile < 0) return;
  // Only the tile before takes a step back. Crossing an earlier one must not cut the word short.
  if (tile === path[path.length - 2]) trace(path.slice(0, -1));
  else if (mayFollow(path, tile)) trace([...path, tile]);
  else return;
  drag.hasMoved = true;
};

element("tiles").onpointerup = () => {
  if (drag && drag.hasMoved && path.length > 1) submit();
  drag = null;
};
element("tiles").onpointercancel = () => (drag = null);

element("word").oninput = () => draw(pathOf(typedWord()) ?? []);
element("clear").onclick = () => trace([]);
element("entry").onsubmit = (event) => {
  event.preventDefault();
  submit();
};

// A letter goes to the word wherever the keyboard is, and so does Enter after a tap.
document.onkeydown = (event) => {
  if (!isPlaying() || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.key === "Escape") trace([]);
  const isElsewhere = event.target === document.body && ["Enter", "Backspace"].includes(event.key);
  if (/^[a-z]$/i.test(event.key) || isElsewhere) element("word").focus();
};

element("start").onclick = () => {
  const bytes = [...crypto.getRandomValues(new Uint8Array(8))];
  const id = bytes.map((byte) => byte.toString(16).padStart(2, "0")).join("");
  solves.set(board.key, { id, milliseconds: 0, found: [], refused: [], stopped: false });
  lastTick = performance.now();
  keep();
  show();
  // On a phone, that would cover the tiles with a keyboard.
  if (matchMedia("(pointer: fine)").matches) element("word").focus();
};

element("stop").onclick = () => {
  if (!confirm("Stop this board? You will see its answers, and cannot go on with it.")) return;
  solveOf(board).stopped = true;
  element("reply").textContent = "";
  trace([]);
  keep();
  show();
};

element("download").onclick = () => {
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([resultsText()], { type: "text/plain" }));
  link.download = "handcap-results.txt";
  link.click();
};

element("copy").onclick = () => {
  element("results").select();
  // The newer clipboard is not offered to every page that is opened from a file.
  const isCopied = document.execCommand("copy");
  element("copied").textContent = isCopied ? "Copied." : "It is selected. Copy it yourself.";
};

// The clock runs only while the board is in sight. A long gap means that the device was asleep.
function tick() {
  const now = performance.now();
  if (isPlaying() && !document.hidden) {
    solveOf(board).milliseconds += Math.min(now - lastTick, 2000);
    keep();
    showClock();
  }
  lastTick = now;
}

element("choice").append(...BOARDS.map(() => new Option()));
element("choice").onchange = () => openBoard(element("choice").selectedIndex);
const started = BOARDS.findIndex((each) => solveOf(each)?.stopped === false);
const firstToPlay = started >= 0 ? started : Math.max(BOARDS.findIndex((each) => !solveOf(each)), 0);
element("choice").selectedIndex = firstToPlay;
openBoard(firstToPlay);
setInterval(tick, 500);
