// The parts that dialogs are made of.

import { button, h } from "./dom.js";
import { icon } from "./icons.js";

/** @import { Child } from "./dom.js" */

/**
 * Shows a modal dialog, in place of any other.
 * @param {string} heading
 * @param {Child[]} content
 */
export function showDialog(heading, ...content) {
  closeDialog();
  const close = button(icon("close"), closeDialog, { class: "plain", "aria-label": "Close" });
  const dialog = h(
    "dialog",
    { "aria-label": heading, tabindex: -1 },
    h("div", { class: "dialog-head" }, h("h2", {}, heading), close),
    h("div", { class: "dialog-body" }, ...content),
  );
  dialog.addEventListener("close", () => dialog.remove());
  dialog.addEventListener("mousedown", (event) => event.target === dialog && closeDialog());
  document.body.append(dialog);
  dialog.showModal();
  if (!dialog.querySelector("[autofocus]")) dialog.focus();
  return dialog;
}

export function closeDialog() {
  for (const dialog of document.querySelectorAll("dialog")) {
    dialog.close();
    dialog.remove();
  }
}

/**
 * A row of radio buttons.
 * @param {string} legend
 * @param {string} name
 * @param {[string | number, Child][]} options  Each value, and its label.
 * @param {string | number} chosen
 */
export function choice(legend, name, options, chosen) {
  const option = (/** @type {[string | number, Child]} */ [value, label]) =>
    h(
      "label",
      {},
      h("input", { type: "radio", name, value, checked: String(value) === String(chosen) }),
      h("span", {}, label),
    );
  return h(
    "fieldset",
    {},
    h("legend", {}, legend),
    h("div", { class: "choice" }, options.map(option)),
  );
}

/**
 * @param {string} label
 * @param {string} name
 * @param {[string | number, string][]} options
 * @param {string | number} chosen
 */
export function select(label, name, options, chosen) {
  const option = (/** @type {[string | number, string]} */ [value, text]) =>
    h("option", { value, selected: String(value) === String(chosen) }, text);
  return field(label, h("select", { name, "aria-label": label }, options.map(option)));
}

/**
 * @param {string} label
 * @param {boolean} checked
 * @param {(checked: boolean) => unknown} onChange
 */
export function toggle(label, checked, onChange) {
  const onchange = (/** @type {any} */ event) => onChange(event.target.checked);
  const input = h("input", { type: "checkbox", checked, onchange, "aria-label": label });
  return h("label", { class: "check" }, input, label);
}

/**
 * The trimmed values of a form's fields, by name.
 * @param {HTMLFormElement} form
 */
export function formValues(form) {
  return Object.fromEntries([...new FormData(form)].map(([name, it]) => [name, String(it).trim()]));
}

/**
 * Gives a form's fields their values, by name.
 * @param {HTMLFormElement} form
 * @param {Record<string, string>} values
 */
export function setForm(form, values) {
  for (const [name, value] of Object.entries(values)) {
    Object.assign(form.elements.namedItem(name) ?? {}, { value });
  }
}

/**
 * @param {string} label
 * @param {HTMLElement} input
 */
export function field(label, input) {
  return h("label", { class: "field" }, h("span", {}, label), input);
}
