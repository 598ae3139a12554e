// Uses the page in the frame as a reader would, and leaves what it saw in a <pre>, as JSON.
window.addEventListener("load", () => {
  const page = document.querySelector("iframe").contentDocument;
  const visible = (selector) => [...page.querySelectorAll(selector)].filter((it) => it.checkVisibility());
  const squares = (mark) => visible(`.cell.${mark}`).map((cell) => cell.dataset.square);
  const symbol = (cell) => (cell.matches(".black") ? "X" : cell.matches(".white") ? "O" : "-");
  const press = (key) => page.body.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const click = (target, across = 0.5) => {
    const { left, width } = target.getBoundingClientRect();
    target.dispatchEvent(new MouseEvent("click", { bubbles: true, clientX: left + width * across }));
  };
  const seen = {
    title: visible("h1")[0].textContent,
    images: page.images.length,
    overflow: page.documentElement.scrollWidth - page.documentElement.clientWidth,
    faultsInGraph: visible(".graph .fault").length,
  };
  const actions = {
    start: () => {},
    leftAtStart: () => press("ArrowLeft"),
    right: () => press("ArrowRight"),
    board: () => click(visible(".cell.played")[0]),
    backButton: () => click(visible("[data-go=back]")[0]),
    end: () => press("End"),
    previousMistake: () => press("p"),
    list: () => click(visible(".moves small")[4]),
    graph: () => click(visible(".graph")[0], 1 / 3),
    secondGame: () => Object.assign(visible("select")[0], { selectedIndex: 1 }).dispatchEvent(new Event("change")),
  };
  for (const [name, act] of Object.entries(actions)) {
    act();
    seen[name] = {
      cells: visible(".cell").map(symbol).join(""),
      legal: squares("legal"),
      played: squares("played"),
      best: squares("best"),
      notes: visible(".step li").map((note) => note.textContent),
    };
  }
  const json = JSON.stringify(seen).replace(/[<>&]/g, (it) => `\\u00${it.charCodeAt(0).toString(16)}`);
  document.body.replaceChildren(Object.assign(document.createElement("pre"), { textContent: json }));
});
