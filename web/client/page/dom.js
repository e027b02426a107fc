// The page's forms and buttons.

import { html } from "../table/dom.js";

/** @import { Child } from "../table/dom.js" */

/**
 * An element with these properties, which unlike attributes can be values and handlers.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {...(Child | Child[])} children
 */
export function h(tag, properties = {}, ...children) {
  // After the children, since a `select` takes only the value of an option that it has.
  const element = html(tag, {}, ...children.flat());
  Object.assign(element, properties);
  return element;
}

/**
 * @param {string} text
 * @param {() => unknown} onclick
 * @param {Partial<HTMLButtonElement>} [properties]
 */
export function button(text, onclick, properties = {}) {
  return h("button", { type: "button", onclick, ...properties }, text);
}

/**
 * @param {[value: string | number, text: string][]} choices
 * @param {string | number} value
 * @param {(value: string) => unknown} onchange
 * @param {Partial<HTMLSelectElement>} [properties]
 */
export function select(choices, value, onchange, properties = {}) {
  const options = choices.map(([key, text]) => h("option", { value: String(key) }, text));
  const element = h("select", { value: String(value), ...properties }, options);
  element.addEventListener("change", () => onchange(element.value));
  return element;
}

/**
 * A control with its label, and any help below.
 * @param {string} label
 * @param {HTMLElement} control
 * @param {string} [help]
 */
export function field(label, control, help) {
  const labelled = h("label", {}, h("span", {}, label), control);
  return h("div", { className: "field" }, labelled, help && h("p", { className: "help" }, help));
}
