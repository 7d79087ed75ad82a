// Shows a position and reports clicks. The rules and the computer's moves are Python's.

const TEMPLATE = `
<div class="gt-controls">
  <label>You play&nbsp;<select><option value="max"></option><option value="min"></option></select></label>
  <button data-do="undo">Undo</button><button data-do="restart">New game</button>
  <label><input type="checkbox">Show values</label>
</div>
<div class="gt-say" role="status" aria-live="polite"></div>
<div class="gt-position"></div><div class="gt-moves"></div><div class="gt-history"></div>`;

function render({ model, el }) {
  const root = el.appendChild(document.createElement("div"));
  Object.assign(root, { className: "gametree gt-play", innerHTML: TEMPLATE });
  root.dataset.lmSuppressShortcuts = "true"; // or JupyterLab takes Enter and Space
  const find = (selector) => root.querySelector(selector);
  const send = (action, choice) => model.send({ action, choice, turn: model.get("view").turn });
  find("select").onchange = (event) => send("side", event.target.value === "max");
  find("input").onchange = (event) => send("values", event.target.checked);
  for (const button of root.querySelectorAll("[data-do]")) button.onclick = () => send(button.dataset.do);

  function moveButton(view, text, choice) {
    const button = document.createElement("button"), value = document.createElement("small");
    value.textContent = view.moves[choice]?.value ?? "";
    button.append(text, value);
    button.ariaDisabled = choice < 0;
    if (choice >= 0) button.onclick = () => send("move", choice);
    return button;
  }

  function square(view, mark, index) {
    const choice = view.moves.findIndex((move) => move.name === String(index));
    const button = moveButton(view, mark === "." ? "" : mark, choice);
    button.ariaLabel = `Square ${index}: ${mark === "." ? "empty" : mark} ${view.moves[choice]?.value ?? ""}`.trim();
    button.classList.toggle("gt-latest", view.latest === String(index));
    return button;
  }

  function column(view, discs, index) {
    const choice = view.moves.findIndex((move) => move.name === String(index));
    const button = moveButton(view, String(index), choice), { columns, winning } = view.grid;
    const fromBelow = [...discs.replaceAll(".", "")].reverse().join(" ") || "empty";
    button.ariaLabel = `Column ${index}: ${fromBelow} ${view.moves[choice]?.value ?? ""}`.trim();
    button.prepend(...[...discs].map((mark, row) => {
      const disc = Object.assign(document.createElement("span"), { textContent: mark.replace(".", "") });
      disc.dataset.mark = mark;
      disc.classList.toggle("gt-latest", view.latest === String(index) && row === discs.search(/[XO]/));
      disc.classList.toggle("gt-winning", winning.includes(row * columns.length + index));
      return disc;
    }));
    return button;
  }

  function buttons(view) {
    if (view.grid) return view.grid.columns.map((discs, index) => column(view, discs, index));
    if (view.board) return [...view.position].map((mark, index) => square(view, mark, index));
    return view.moves.map((move, choice) => moveButton(view, move.name, choice));
  }

  function paint() {
    const view = model.get("view"), moves = find(".gt-moves");
    const focused = [...moves.children].indexOf(document.activeElement);
    root.querySelectorAll("option").forEach((option, index) => { option.textContent = view.sides[index]; });
    find("select").value = view.asMax ? "max" : "min";
    find("input").checked = view.showValues;
    find("[data-do=undo]").ariaDisabled = !view.canUndo;
    find(".gt-say").textContent = view.status;
    Object.assign(find(".gt-position"), { textContent: view.position, hidden: view.board || Boolean(view.grid) });
    find(".gt-history").textContent = view.history;
    moves.classList.toggle("gt-board", view.board);
    moves.classList.toggle("gt-grid", Boolean(view.grid));
    if (view.grid) moves.style.setProperty("--crowding", Math.max(view.grid.columns.length / 12, view.grid.columns[0].length / 6));
    moves.replaceChildren(...buttons(view));
    if (focused >= 0) (moves.children[focused] ?? find("[data-do=restart]")).focus({ preventScroll: true });
  }

  model.on("change:view", paint);
  paint();
}

export default { render };
