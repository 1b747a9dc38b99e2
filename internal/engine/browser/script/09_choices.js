// All the options among which a step chooses. This only reports: the package engine/widget decides which are worth keeping.

/** @typedef {{label: string, noValue: boolean, disabled: boolean}} ListedOption */

/** The radio buttons of an element's group. @param {Element} radio @returns {Element[]} */
function radiosBeside(radio) {
  if (radio instanceof HTMLInputElement && radio.name) {
    return queryAll('input[type=radio]').filter(other => other instanceof HTMLInputElement && other.name === radio.name && other.form === radio.form);
  }
  return [...(closest(radio, '[role=radiogroup], fieldset') ?? parentOf(radio))?.querySelectorAll('[role=radio], input[type=radio]') ?? []];
}

/** The options of the list that an option lies in. Without a role, they are the lines that are built like it. @param {Element} option @returns {Element[]} */
function optionsBeside(option) {
  const declared = closest(option, OPTIONS), list = declared && (closest(declared, '[role=listbox], [role=menu]') ?? parentOf(declared));
  if (list) return [...list.querySelectorAll(OPTIONS)];
  const line = [option, ...ancestorsOf(option)].slice(0, 3).find(hasTwin);
  return line ? childElementsOf(line.parentElement).filter(other => other.localName === line.localName && visible(other)) : [];
}

/** Whether a list draws only some of its options, and the others as it is scrolled. @param {Element[]} options */
function drawsOnlySome(options) {
  const SPARE_ROWS = 3;
  if (options.some(el => el.ariaSetSize && Number(el.ariaSetSize) !== options.length) || !options.every(hasBox)) return true;
  const boxes = options.map(el => el.getBoundingClientRect());
  const drawn = Math.max(...boxes.map(box => box.bottom)) - Math.min(...boxes.map(box => box.top));
  const scrolls = (/** @type {Element} */ el) => el.scrollHeight > el.clientHeight + 1 && styleOf(el).overflowY !== 'visible';
  const pane = ancestorsOf(options[0]).slice(0, 5).filter(el => !el.matches('html, body')).find(scrolls);
  return pane !== undefined && pane.scrollHeight > drawn + SPARE_ROWS * boxes[0].height;
}

/**
 * The options of a <select>, or those beside a radio button or an option. There are none if the page does not show them all, or has too many.
 * @param {number} handle @param {number} most @returns {{options: ListedOption[], radio?: boolean, key?: number}}
 */
function choices(handle, most) {
  const pointed = elementOf(handle);
  if (!pointed) return { options: [] };
  if (pointed instanceof HTMLSelectElement) {
    const all = pointed.length > most ? [] : [...pointed.options];
    return { key: fieldKey(pointed), options: all.map(el => ({ label: squeeze(el.label).toWellFormed(), noValue: el.value === '', disabled: el.matches(':disabled, [hidden]') })) };
  }
  const label = closest(pointed, 'label');
  const el = (label instanceof HTMLLabelElement && label.control) || pointed, radio = roleOf(el) === 'radio';
  const all = radio ? radiosBeside(el) : optionsBeside(pointed);
  if (all.length === 0 || all.length > most || !radio && drawsOnlySome(all)) return { options: [], radio };
  const labelOf = (/** @type {Element} */ one) => (radio || one.matches(OPTIONS) ? nameOf(one) : textOf(one));
  return { radio, options: all.map(one => ({ label: squeeze(labelOf(one)).toWellFormed(), noValue: false, disabled: one.matches(':disabled, [aria-disabled=true]') })) };
}

Object.assign(calls, { choices });
