// Finding and making elements. Whatever came from a project goes in as text,
// never as markup.

/** @param {string} id */
export function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

/** @param {string} id */
export function input(id) {
  return /** @type {HTMLInputElement} */ (element(id));
}

/**
 * Sets an element's text. The DOM is not touched if the text is unchanged.
 * @param {string} id
 * @param {string} text
 */
export function setText(id, text) {
  if (element(id).textContent !== text) {
    element(id).textContent = text;
  }
}

/**
 * @param {string} id
 * @param {unknown} isShown
 */
export function setShown(id, isShown) {
  element(id).toggleAttribute("hidden", !isShown);
}

/**
 * @template {keyof HTMLElementTagNameMap} T
 * @param {T} tag
 * @param {Partial<HTMLElementTagNameMap[T]>} properties
 * @param {(Node | string)[]} children
 * @returns {HTMLElementTagNameMap[T]}
 */
export function create(tag, properties, ...children) {
  const made = document.createElement(tag);
  Object.assign(made, properties);
  made.append(...children);
  return made;
}

/**
 * @param {string} label
 * @param {() => void} onclick
 */
export function createButton(label, onclick) {
  return create("button", { onclick }, label);
}

/**
 * Gives a function that tells whether its arguments differ from those of its
 * last call, so that a frame redoes only what has changed.
 * @returns {(...values: unknown[]) => boolean}
 */
export function changeDetector() {
  /** @type {unknown[] | undefined} */
  let last;
  return (...values) => {
    const isSame =
      last?.length === values.length &&
      last.every((value, index) => value === values[index]);
    last = values;
    return !isSame;
  };
}
