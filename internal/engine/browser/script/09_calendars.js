// Calendars, known by their shape: the numbers from 1 to at least 28, in seven columns.

const SHORTEST_MONTH = 28;
const WEEK = 7;
const YEAR = /(?<!\d)\d{4}(?!\d)/;

/** @param {Element} el */
function middleOf(el) {
  const box = el.getBoundingClientRect();
  return { x: box.left + box.width / 2, y: box.top + box.height / 2 };
}

/** The days that follow a 1, if they make a month. A week's number may stand between two. @param {Chunk[]} numbers @param {number} first @returns {Element[]} */
function monthFrom(numbers, first) {
  const days = [];
  for (let i = first, passed = 0; i < numbers.length && passed < 2; i++) {
    const isNext = Number(numbers[i].text) === days.length + 1 && numbers[i + 1]?.text !== numbers[i].text;
    if (isNext) days.push(numbers[i].control ?? numbers[i].owner);
    passed = isNext ? 0 : passed + 1;
  }
  if (days.length < SHORTEST_MONTH || days.length > 31) return [];
  const points = days.map(middleOf), SLACK = 10;
  const inColumns = points.slice(WEEK).every((point, i) => Math.abs(point.x - points[i].x) < SLACK && point.y > points[i].y);
  return inColumns && Math.abs(points[1].x - points[0].x) > SLACK ? days : [];
}

/** The days of each month that the page shows. */
function monthsShown() {
  const numbers = pageChunks().filter(chunk => /^\d\d?$/.test(chunk.text) && !keptFromSight(chunk.owner));
  const months = numbers.flatMap((chunk, i) => (Number(chunk.text) === 1 && numbers[i + 1]?.text !== chunk.text ? [monthFrom(numbers, i)] : []));
  return months.filter(days => days.length && hasBox(days[0]) && days[0].checkVisibility({ opacityProperty: true }));
}

/** The elements around a month's days, from the nearest. @param {Element[]} days */
function framesOf(days) {
  const around = ancestorsOf(days[0]).filter(up => holds(up, days[SHORTEST_MONTH - 1]) && !up.matches('html, body, main'));
  const WIDEST = 3; // a picker of two months, with shortcuts beside them
  return around.filter(up => up.getBoundingClientRect().width <= WIDEST * Math.max(...around.slice(0, 2).map(grid => grid.getBoundingClientRect().width))).slice(0, 9);
}

/** The words above a month's days, as far up as it takes to meet a year. @param {Element[]} days */
function captionOf(days) {
  const top = days[0].getBoundingClientRect().top;
  const above = (/** @type {Element} */ frame) => wordsIn(frame).filter(word => !word.unseen && middleOf(word.owner).y < top).map(word => word.text).join(' ');
  return clip(squeeze(framesOf(days).map(above).find(text => YEAR.test(text))), 300);
}

/** What a day's markup says of it, which is often its whole date. @param {Element} day @param {Element} next */
function labelsOfDay(day, next) {
  const parts = [day, ...ancestorsOf(day).filter(up => !holds(up, next))];
  return parts.flatMap(part => [...part.attributes].filter(({ name, value }) => !LOOKS.test(name) && YEAR.test(value)).map(({ value }) => clip(value, 80)));
}

/** Which way a control seems to move a value: -1, 1, or 0 if it gives no hint. Only pressing it tells for sure. @param {Element} el */
function leaningOf(el) {
  const hints = [el, ...el.querySelectorAll('*')].flatMap(part => ['class', 'aria-label', 'title', 'data-testid'].map(name => part.getAttribute(name) ?? ''));
  const text = squeeze(el.textContent), words = [text, ...hints].join(' ');
  const signs = [/^[<‹«←◀◄−–-]+$/.test(text) || /prev|decre|minus/i.test(words), /^[>›»→▶►+]+$/.test(text) || /next|incre|plus/i.test(words)];
  const [back, forth] = signs.includes(true) ? signs : [/(?:chevron|arrow|angle).?(?:left|down)/i.test(words), /(?:chevron|arrow|angle).?(?:right|up)/i.test(words)];
  return Number(forth) - Number(back);
}

/** The small controls in an element that show only a sign or an icon, or that say which way they move. @param {Element} part @param {(el: Element) => boolean} placed */
function arrowsIn(part, placed) {
  const LARGEST = 120;
  const isPressed = (/** @type {Element} */ el) => el.matches('a, button, [role=button]') || looksClickable(el);
  const isArrow = (/** @type {Element} */ el) => !/[\p{N}×✕]/u.test(textOf(el)) && (leaningOf(el) !== 0 || !/\p{L}/u.test(textOf(el)));
  const found = queryAll('*').filter(el => holds(part, el) && isPressed(el) && hasBox(el) && el.getBoundingClientRect().width < LARGEST && placed(el)
    && !el.matches(`${FIELDS}, [aria-expanded], [aria-haspopup]`) && !el.querySelector(FIELDS) && isArrow(el));
  return found.filter(el => !found.some(outer => outer !== el && holds(outer, el)));
}

/** Arrows as Go takes them. A name stays the same when the page redraws its arrow. @param {Element[]} arrows */
function asMoves(arrows) {
  const byHint = arrows.toSorted((a, b) => Math.abs(leaningOf(b)) - Math.abs(leaningOf(a)));
  const nameOfArrow = (/** @type {Element} */ el) => `${leaningOf(el)} ${arrows.filter(other => leaningOf(other) === leaningOf(el)).indexOf(el)}`;
  return byHint.filter(el => !isDisabled(el)).map(el => ({ handle: handleOf(el), name: nameOfArrow(el), leans: leaningOf(el) }));
}

/** The element that holds a month with its arrows, and those arrows. @param {Element[]} days */
function panelOf(days) {
  const top = days[0].getBoundingClientRect().top;
  const panels = framesOf(days).map(frame => ({ frame, arrows: arrowsIn(frame, el => middleOf(el).y < top) }));
  return panels.find(({ arrows }) => arrows.length > 0) ?? panels[0] ?? { frame: days[0], arrows: [] };
}

/** The months of the calendar that is in use: the one that floats over the page, or else the page's own. */
function monthsInUse() {
  const months = monthsShown();
  const layer = (/** @type {Element[]} */ days) => [panelOf(days).frame, ...ancestorsOf(panelOf(days).frame)].find(up => ['absolute', 'fixed'].includes(styleOf(up).position));
  const floating = months.length > 1 ? months.filter(layer) : [];
  return floating.length ? floating : months;
}

/** The parts of the calendar that last showed its days. It lists months or years in the same place. @type {WeakSet<Element>} */
let lastPanel = new WeakSet();

/** Whether an element only changes which month a calendar shows. @param {Element} el @param {Element[][]} months @param {Element[]} frames */
function turnsCalendar(el, months, frames) {
  if (el.matches(FIELDS) || el.ariaHasPopup) return false;
  if (!months.length) return ancestorsOf(el).some(up => lastPanel.has(up));
  lastPanel = new WeakSet(frames.flatMap(frame => [frame, parentOf(frame) ?? frame]).filter(part => !part.matches(BEYOND_ROWS) && !part.querySelector('input')));
  return frames.some(frame => holds(frame, el)) && middleOf(el).y < months[0][0].getBoundingClientRect().top;
}

/** @param {number} handle an element to place in the calendar, or 0 */
function calendar(handle) {
  const months = monthsInUse(), panels = months.map(panelOf), el = elementOf(handle), MIDDLE = 14;
  const isSliding = (/** @type {Animation} */ { playState, effect }) => playState === 'running' && effect instanceof KeyframeEffect && !effect.pseudoElement
    && effect.target !== null && !closest(effect.target, 'a, button') && panels.some(({ frame }) => holds(frame, effect.target)) && effect.getComputedTiming().endTime !== Infinity;
  return {
    months: months.map(days => ({
      caption: captionOf(days), labels: labelsOfDay(days[MIDDLE], days[MIDDLE + 1]), handles: days.map(handleOf),
      pointed: el ? days.findIndex((day, i) => holds(day, el) || holds(el, day) && !holds(el, days[i ? i - 1 : 1])) + 1 : 0,
    })),
    arrows: asMoves([...new Set(panels.flatMap(panel => panel.arrows))]),
    turns: el !== null && turnsCalendar(el, months, panels.map(panel => panel.frame)),
    sliding: document.getAnimations().some(isSliding),
  };
}

Object.assign(calls, { calendar });
