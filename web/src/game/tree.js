// The positions of a game and of its variations. It is drawn from a saved game, and never saved.

/** @import { Engine } from "../engine/engine.js" */
/** @import { Step } from "../types.js" */

/**
 * @typedef {object} Node
 * @property {Step} step
 * @property {string} moves  The transcript that leads here.
 * @property {number} ply  How many discs have been placed.
 * @property {Node | null} parent
 * @property {Node[]} children  The first is the main line.
 */

export class Tree {
  /** @type {Map<string, Node>} Every position met, by its moves, so that a node outlasts a change. */
  #nodes = new Map();
  /** @type {Set<Promise<Node>>} The calls of `reach` that wait for the rules. */
  reaching = new Set();
  /** @type {Node | undefined} */
  #prefetched;
  #engine;

  /**
   * @param {Step} start
   * @param {Engine} engine
   */
  constructor(start, engine) {
    /** @type {Node} */
    this.root = { step: start, moves: "", ply: 0, parent: null, children: [] };
    this.#nodes.set("", this.root);
    this.#engine = engine;
  }

  /** @param {Node} node */
  has(node) {
    return this.#nodes.get(node.moves) === node;
  }

  /**
   * The node after these moves from the start. It joins the tree only in `arrange`.
   * @param {string} moves
   */
  async reach(moves) {
    const known = this.#nodes.get(moves);
    if (known) return known;
    const fetching = this.#fetch(moves);
    this.reaching.add(fetching);
    return fetching.finally(() => this.reaching.delete(fetching));
  }

  /** @param {string} moves */
  async #fetch(moves) {
    let known = moves;
    while (!this.#nodes.has(known)) known = known.slice(0, -2);
    let node = /** @type {Node} */ (this.#nodes.get(known));
    if (known === moves) return node;
    const rest = { start: node.step.position, moves: moves.slice(known.length) };
    for (const step of (await this.#engine.ask("line", rest)).slice(1)) {
      const next = { step, moves: node.moves + step.move, ply: node.ply + 1 };
      node = this.#nodes.get(next.moves) ?? { ...next, parent: node, children: [] };
      this.#nodes.set(node.moves, node);
    }
    return node;
  }

  /**
   * Prefetches the position after each legal move, so that a click need not wait for the rules.
   * @param {Node} node
   */
  prefetch(node) {
    if (node === this.#prefetched) return;
    this.#prefetched = node;
    // If one fails, the click asks again.
    for (const move of node.step.legal) this.#fetch(node.moves + move).catch(() => {});
  }

  /**
   * Makes the tree hold just the lines to these nodes, in this order.
   * @param {Node[]} ends
   */
  arrange(ends) {
    for (const node of this.#nodes.values()) node.children = [];
    for (const node of ends.flatMap(pathTo)) {
      if (!node.parent?.children.includes(node)) node.parent?.children.push(node);
    }
  }

  /**
   * The node that follows these moves as far as the tree has them.
   * @param {string} moves
   */
  nearest(moves) {
    /** @type {(node: Node) => Node} */
    const follow = (node) => {
      const next = node.children.find((child) => moves.startsWith(child.moves));
      return next ? follow(next) : node;
    };
    return follow(this.root);
  }
}

/**
 * The nodes of the moves that lead to a node, its own included.
 * @param {Node} node
 */
export function pathTo(node) {
  const path = [];
  for (let at = node; at.parent; at = at.parent) path.push(at);
  return path.reverse();
}

/**
 * @param {Node} node
 * @returns {Node}
 */
export function endOf(node) {
  return node.children.length ? endOf(node.children[0]) : node;
}

/**
 * The name of the last named position on the way to a node.
 * @param {Node} node
 */
export function openingAt(node) {
  return pathTo(node).findLast(({ step }) => step.opening)?.step.opening ?? null;
}
