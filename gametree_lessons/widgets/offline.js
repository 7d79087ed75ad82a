
// Follows stepper.js in a saved page, and stands in for the kernel.

async function unpack(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).json();
}

function standInModel({ show, pages }) {
  const state = { show }, count = Object.keys(pages).length + 1;
  const missing = { why: `This subtree is not among the ${count} pages that were saved. Open it in a notebook.` };
  return {
    get: (name) => state[name],
    set: (name, value) => { state[name] = value; },
    save_changes: () => { state.sent_page = pages[state.wanted_page] ?? missing; },
    on: () => {},
  };
}

// #step=5 is the fifth step. Inside a folded subtree, &page= names it; &lines=1 counts by line.
function followFragment(stepper, { parents }) {
  let reading = false;
  const read = () => {
    const wanted = new URLSearchParams(location.hash.slice(1)), keys = [];
    reading = true;
    stepper.pause();
    stepper.byLine.checked = wanted.has("lines");
    stepper.turnTo(0, stepper.show.finished ? Infinity : stepper.show.position);
    for (let key = wanted.get("page")?.replaceAll(".", " "); Object.hasOwn(parents, key); key = parents[key])
      keys.unshift(key);
    for (const key of keys) {
      const holds = (spot) => spot.opens === key, lane = stepper.lanes.find((each) => each.script.spots.some(holds));
      stepper.onNode(lane, lane.script.spots.find(holds));
    }
    if (parseInt(wanted.get("step"))) stepper.go(parseInt(wanted.get("step")) - 1);
    reading = false;
  };
  stepper.onMove = () => {
    const page = stepper.trail.length > 1 ? `&page=${stepper.trail.at(-1).page.key.replaceAll(" ", ".")}` : "";
    const fragment = `#step=${stepper.position + 1}${page}${stepper.byLine.checked ? "&lines=1" : ""}`;
    // A sandboxed frame may not change its address, and Safari limits how often a page may.
    try { if (!reading) history.replaceState(null, "", fragment); } catch { /* stepping goes on */ }
  };
  addEventListener("hashchange", read);
  read();
}

for (const element of document.querySelectorAll("[data-stepper]")) {
  const saved = await unpack(element.dataset.stepper);
  element.replaceChildren();
  const { stepper } = mount(standInModel(saved), element);
  if (document.body.matches(".gt-whole-page") && stepper.lanes) {
    followFragment(stepper, saved);
    if (window === top) stepper.root.focus(); // in a frame, the slides around it keep the keys
  }
}
