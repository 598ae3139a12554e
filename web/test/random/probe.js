// Runs in the page before the board does. It presses what a user would, and knows when all is still.
// It uses nothing of the board's own code, so it can drive any release.

export function installProbe() {
  const busy = new Set();
  const track = (promise) => {
    busy.add(promise);
    promise.catch(() => {}).then(() => busy.delete(promise));
    return promise;
  };
  const wrap = (owner, name, wrapper) => {
    const original = owner[name];
    owner[name] = function (...args) {
      return wrapper.call(this, (...changed) => original.apply(this, changed), ...args);
    };
  };
  const ending = (target, ...events) =>
    new Promise((resolve) => events.map((event) => target.addEventListener(event, resolve)));

  // Short waits are skipped, and a lost connection is tried again sooner.
  const wait = setTimeout.bind(window);
  wrap(window, "setTimeout", (call, run, delay = 0, ...args) => {
    if (delay >= 1000) return call(run, delay === 1000 ? 100 : delay, ...args);
    const timer = call(() => busy.delete(timer) && run(...args));
    busy.add(timer);
    return timer;
  });
  wrap(window, "clearTimeout", (call, timer) => busy.delete(timer) | call(timer));

  // Searches are made shallow, and the engine plays by one seed.
  const shallow = (job) =>
    /^(analyze|review|examine)$/.test(job.type)
      ? { ...job, limits: { depth: 2 }, exact: 8 }
      : { ...job, seed: 1 };
  const listening = new WeakSet();
  const awaitReply = (port, id, read) => {
    busy.add(`request ${id}`);
    if (listening.has(port)) return;
    listening.add(port);
    port.addEventListener("message", ({ data }) => {
      const { id, progress } = read(data);
      if (progress === undefined) busy.delete(`request ${id}`);
    });
    port.addEventListener("close", () => {
      for (const key of busy) if (String(key).startsWith("request")) busy.delete(key);
    });
  };
  wrap(WebSocket.prototype, "send", function (call, text) {
    const request = JSON.parse(text);
    if (!request.stop) awaitReply(this, request.id, JSON.parse);
    call(JSON.stringify({ ...request, job: request.job && shallow(request.job) }));
  });
  wrap(Worker.prototype, "postMessage", function (call, order, ...rest) {
    awaitReply(this, order.id, (data) => data);
    call({ ...order, job: order.job && JSON.stringify(shallow(JSON.parse(order.job))) }, ...rest);
  });
  wrap(IDBDatabase.prototype, "transaction", (call, ...args) => {
    const transaction = call(...args);
    track(ending(transaction, "complete", "abort"));
    return transaction;
  });
  wrap(FileReader.prototype, "readAsDataURL", function (call, file) {
    track(ending(this, "loadend"));
    call(file);
  });
  wrap(HTMLCanvasElement.prototype, "toBlob", (_, done) => done(new Blob(["picture"])));
  wrap(Blob.prototype, "text", (call) => track(call()));
  wrap(Response.prototype, "arrayBuffer", (call) => track(call()));
  wrap(StorageManager.prototype, "persisted", (call) => track(call()));
  wrap(HTMLDialogElement.prototype, "close", function (call) {
    if (this.open) track(ending(this, "close"));
    call();
  });
  let download;
  wrap(HTMLAnchorElement.prototype, "click", () => {});
  wrap(URL, "createObjectURL", (call, blob) => {
    if (blob.size > 0 && blob.type === "application/json") download = blob;
    return call(blob);
  });

  const turn = () =>
    new Promise((resolve) => {
      const { port1, port2 } = new MessageChannel();
      port1.onmessage = resolve;
      port2.postMessage(0);
    });
  async function settle() {
    for (let still = 0; still < 2; still = busy.size ? 0 : still + 1) {
      await (busy.size ? new Promise((resolve) => wait(resolve, 1)) : turn());
    }
  }

  const all = (selector) => [...document.querySelectorAll(selector)];
  const nameOf = (it) => it.getAttribute("aria-label") ?? it.textContent;
  const buttons = () =>
    all(all("dialog").length ? "dialog button" : ".app button").filter(
      (it) => !it.disabled && it.ariaDisabled !== "true",
    );
  const transfer = (fill) => {
    const data = new DataTransfer();
    fill(data);
    return data;
  };
  const send = (event) => document.body.dispatchEvent(event);
  const VERBS = {
    press: (name) =>
      buttons()
        .findLast((it) => nameOf(it) === name)
        ?.click(),
    click: (selector, share = 0) =>
      all(selector)[Math.floor(share * all(selector).length)]?.click(),
    key: (key) => send(new KeyboardEvent("keydown", { key, bubbles: true, cancelable: true })),
    set(selector, value) {
      for (const input of all(selector)) {
        input.value = value;
        for (const type of ["input", "change"])
          input.dispatchEvent(new Event(type, { bubbles: true }));
      }
    },
    paste(text) {
      const clipboardData = transfer((it) => it.setData("text/plain", text));
      send(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    pasteExport: () => VERBS.paste(all("dialog textarea")[0]?.value ?? ""),
    dropDownload() {
      const dataTransfer = transfer((it) => it.items.add(new File([download], "games.json")));
      send(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    visit(address) {
      if (address === location.href) return;
      track(ending(window, "popstate"));
      location.href = address;
    },
    back() {
      track(ending(window, "popstate"));
      history.back();
    },
  };

  // The board's own channel, so that a mark on it comes after all that the board has sent.
  const [channel, marks] = [new BroadcastChannel("outflank"), new Set()];
  channel.onmessage = ({ data }) => marks.add(data);

  /** The saved games, from the database or else from the `localStorage` of release 0.1. */
  let database;
  async function stored() {
    const result = (request) => ending(request, "success").then(() => request.result);
    if (!database && (await indexedDB.databases()).length)
      database = await result(indexedDB.open("outflank"));
    if (database) {
      const rows = await result(database.transaction("games").objectStore("games").getAll());
      return rows.map(({ id, game, study }) => ({
        id,
        ...game,
        lines: study.lines,
        notes: study.comments,
      }));
    }
    const keys = Object.keys(localStorage).filter((key) => key.startsWith("outflank.game."));
    return keys.map((key) => {
      const { record, lines, match } = JSON.parse(localStorage[key]);
      const isResults = record.result && lines[0].startsWith(record.moves);
      const main = isResults ? record : { ...record, moves: lines[0], result: null };
      return {
        ...main,
        id: key.split(".")[2],
        lines,
        match,
        notes: Object.fromEntries(record.comments ?? []),
      };
    });
  }

  /** The repertoires, and the journal. */
  async function training() {
    const result = (request) => ending(request, "success").then(() => request.result);
    const rows = (table) =>
      database?.objectStoreNames.contains(table)
        ? result(database.transaction(table).objectStore(table).getAll())
        : [];
    const texts = (await rows("repertoires")).map(({ color, text }) => text && color + text);
    return { repertoires: texts.filter(Boolean), journal: await rows("journal") };
  }

  window.probe = {
    /** Does each step, such as `["press", "Undo"]`, and then says what the tab shows. */
    async act(steps, { awaited, sent, isRead }) {
      // Drawing would take most of the time.
      document.documentElement.style.display = "none";
      while (awaited && !marks.has(awaited)) await new Promise((resolve) => wait(resolve, 1));
      await settle();
      for (const [verb, ...args] of steps) {
        VERBS[verb](...args);
        await settle();
      }
      if (sent) channel.postMessage(sent);
      return {
        id: history.state?.id,
        address: location.href,
        at: new URLSearchParams(location.hash.slice(1)).get("moves") ?? "",
        tab: all(".app")[0].dataset.tab,
        dialog: all("dialog")[0]?.ariaLabel,
        legal: all(".square.legal").map((it) => it.dataset.square),
        buttons: buttons().map(nameOf),
        rows: all("dialog li[data-id]").map((it) => it.dataset.id),
        canGoBack: navigation.canGoBack,
        stored: isRead && (await stored()),
        training: isRead && (await training()),
      };
    },
  };
}
