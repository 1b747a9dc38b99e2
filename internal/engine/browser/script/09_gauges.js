// Gauges: sliders and steppers, which hold a number that gestures move.

const SLIDERS = '[role=slider], input[type=range]';

/** The number that a gauge holds, or null. @param {Element} gauge */
function numberIn(gauge) {
  const text = gauge.localName === 'input' ? valueOf(gauge).trim() : gauge.getAttribute('aria-valuenow') ?? '';
  return /^-?\d+(?:[.,]\d{1,2})?$|^-?\d+\.\d+$/.test(text) ? Number(text.replace(',', '.')) : null;
}

/** The wrappers of an element that are no taller than a gauge with its label. @param {Element} el */
function lowWrappers(el) {
  const TALLEST = 120;
  return withWrappers(el).filter(part => Math.min(part.getBoundingClientRect().height, part.getBoundingClientRect().width) <= TALLEST);
}

/** The gauges that a gesture on an element may move: a slider's handles, or the one field beside a stepper's button. @param {number} handle 0 for the focus */
function gaugesNear(handle) {
  const el = handle ? elementOf(handle) : focused();
  if (!el || el === document.body) return [];
  const fields = el.matches(FIELDS) ? [el] : lowWrappers(el).map(part => usedFieldsIn(part)).find(found => found.length) ?? [];
  const sliders = fields.filter(field => field.matches(SLIDERS));
  const stepped = fields.length === 1 && fields[0].matches('input, [role=spinbutton]') && !fields[0].matches(`${TICKS}, ${DROP_DOWNS}, [type=password]`) ? fields : [];
  return (sliders.length ? sliders : stepped).map(handleOf);
}

/** @param {number} handle */
function gauge(handle) {
  const el = elementOf(handle);
  if (!el) return { gone: true };
  const slides = el.matches(SLIDERS);
  const arrows = slides ? [] : lowWrappers(el).filter(part => usedFieldsIn(part).length === 1).map(part => arrowsIn(part, () => true)).find(found => found.length > 1);
  const bound = (/** @type {string} */ name) => parseFloat(el.getAttribute(name) ?? el.getAttribute(`aria-value${name}`) ?? '');
  return { value: numberIn(el), min: bound('min'), max: bound('max'), slides, native: el.matches('input[type=range]'), arrows: asMoves(arrows ?? []) };
}

Object.assign(calls, { gaugesNear, gauge });
