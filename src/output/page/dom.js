// Small helpers for every page. Text goes in as text nodes, never as markup.

/**
 * The element with this id, which the page's source is known to hold.
 * @template {Element} T
 * @param {string} id
 * @param {new () => T} type
 * @returns {T}
 */
export function byId(id, type) {
  const element = document.getElementById(id);
  if (!(element instanceof type)) throw new Error(`the page has no ${type.name} "${id}"`);
  return element;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {Partial<HTMLElementTagNameMap[Tag]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[Tag]}
 */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/**
 * What rigcal wrote into a script element of type application/json.
 * @param {string} id
 * @returns {unknown}
 */
export function embeddedJson(id) {
  return JSON.parse(byId(id, HTMLScriptElement).text);
}
