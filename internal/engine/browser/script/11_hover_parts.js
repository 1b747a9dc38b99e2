// The parts of a page that show only while the pointer rests on something, such as a row's actions.

/**
 * A style's rule that depends on the pointer. `part` selects what it styles, and `host` what the pointer must be on.
 * @typedef {{part: string, host: string, beside: boolean, shows: boolean, moves: boolean, points: boolean}} HoverRule
 */

const HOVER = /:not\(:hover\)|(?<!\\):hover(?![\w-])/g;
const HOVERED = /((?:\\.|\([^()]*\)|[^\s>+~(),])*?)(?::not\(:hover\)|(?<!\\):hover(?![\w-]))\S*(\s*[+~])?/;

/** The selectors of a list, which may have commas in brackets too. @param {string} list */
function selectorsIn(list) {
  const selectors = [''];
  let depth = 0;
  for (const piece of list.match(/\\.|[^]/g) ?? []) {
    depth += Number('(['.includes(piece)) - Number(')]'.includes(piece));
    if (piece === ',' && depth === 0) selectors.push('');
    else selectors[selectors.length - 1] += piece;
  }
  return selectors.map(selector => selector.trim());
}

/** @param {string} selector @param {CSSStyleDeclaration} style @returns {HoverRule[]} none if it changes nothing that matters here */
function hoverRule(selector, style) {
  const [, host, beside] = HOVERED.exec(selector) ?? [];
  if (host === undefined) return [];
  const isOwn = /:hover[^\s>+~]*$/.test(selector), whileAway = selector.includes(':not(:hover)');
  const hides = style.display === 'none' || style.visibility === 'hidden';
  const rule = {
    part: selector.replace(HOVER, ':is(*)'), host: host || '*', beside: Boolean(beside),
    shows: !isOwn && Boolean(style.display || style.visibility) && hides === whileAway,
    moves: !isOwn && Boolean(style.position || style.left || style.right || style.pointerEvents || style.transform || style.width || style.maxHeight),
    points: isOwn && !whileAway && style.cursor === 'pointer',
  };
  return (rule.shows || rule.moves || rule.points) && validSelector(rule.part) && validSelector(rule.host) ? [rule] : [];
}

/** @param {CSSRuleList} rules @param {string} outer the selector of the rule that they are nested in, or '' @returns {HoverRule[]} */
function hoverRulesIn(rules, outer) {
  return [...rules].flatMap(rule => {
    if (rule instanceof CSSImportRule) return rule.styleSheet ? hoverRulesOf(rule.styleSheet) : [];
    if (rule instanceof CSSMediaRule && !matchMedia(rule.conditionText).matches) return [];
    const own = rule instanceof CSSStyleRule ? rule.selectorText : '&';
    const selector = outer ? own.replaceAll('&', () => (outer.includes(',') ? `:is(${outer})` : outer)) : own.replace('&', '');
    const style = selector.includes(':hover') ? Reflect.get(rule, 'style') : null, nested = Reflect.get(rule, 'cssRules');
    return [...(style ? selectorsIn(selector).flatMap(one => hoverRule(one, style)) : []), ...(nested?.length ? hoverRulesIn(nested, selector) : [])];
  });
}

/** @type {WeakMap<CSSStyleSheet, {count: number, rules: HoverRule[]}>} */
const readSheets = new WeakMap();

/** @param {CSSStyleSheet} sheet @returns {HoverRule[]} */
function hoverRulesOf(sheet) {
  try {
    const count = sheet.cssRules.length;
    if (readSheets.get(sheet)?.count !== count) readSheets.set(sheet, { count, rules: hoverRulesIn(sheet.cssRules, '') });
    return readSheets.get(sheet)?.rules ?? [];
  } catch {
    return []; // a sheet from another origin cannot be read
  }
}

/** @type {(root: Node) => HoverRule[]} */
const hoverRules = remembered(root => (root instanceof Document || root instanceof ShadowRoot ? [...root.styleSheets, ...root.adoptedStyleSheets].flatMap(hoverRulesOf) : []));

/** @type {(root: Node) => string} */
const pointingSelector = remembered(root => hoverRules(root).filter(rule => rule.points).map(rule => rule.part).join());

/** Whether an element gets the cursor of a link once the pointer is on it. @param {Element} el */
function getsPointerCursor(el) {
  const selector = pointingSelector(el.getRootNode());
  return selector !== '' && el.matches(selector);
}

/** What a style shows a part for, or null. @param {Element} part @param {(rule: HoverRule) => boolean} counts */
function hostByStyle(part, counts) {
  const rule = hoverRules(part.getRootNode()).find(one => counts(one) && part.matches(one.part));
  if (!rule?.beside) return rule ? closest(parentOf(part), rule.host) : null;
  return [part, ...ancestorsOf(part)].flatMap(up => childElementsOf(up.parentNode)).find(other => !holds(other, part) && other.matches(rule.host)) ?? null;
}

/** The element around a hidden part that listens for the pointer's arrival, and so may show it. One that a button opens has none. @param {Element} part */
function hostByListener(part) {
  const MOST_WRAPPERS = 3;
  const host = ancestorsOf(part).slice(0, MOST_WRAPPERS).find(up => hears(up, 'arrival'));
  return host && !listensForParts(host) && !part.matches(`${DIALOGS}, [popover]`) && !part.previousElementSibling?.matches(OPENERS) ? host : null;
}

/** @param {Element} el */
const isHidden = el => !el.checkVisibility({ visibilityProperty: true }) && (!rendered(el) || styleOf(el).visibility !== 'visible');

/** What the pointer must rest on for a hidden part to show, or null. @param {Element} part */
const hostOfHidden = part => hostByStyle(part, rule => rule.shows) ?? (hidesItself(part) ? hostByListener(part) : null);

/** Whether an element is hidden by its own style, and not only with what is around it. @param {Element} el */
function hidesItself(el) {
  const parent = parentOf(el);
  return styleOf(el).display === 'none' || styleOf(el).visibility !== 'visible' && parent !== null && styleOf(parent).visibility === 'visible';
}

/** What can be clicked in a hidden part once it shows. @param {Element} part @returns {Element[]} */
function clickableWhenShown(part) {
  if (part.matches('[role=tooltip], [class*=tooltip], input[type=hidden], script, style, template')) return [];
  if (isControl(part)) return [part];
  const children = childElementsOf(part).filter(child => styleOf(child).display !== 'none' || hostByStyle(child, rule => rule.shows));
  const inner = part.localName === 'svg' ? [] : children.flatMap(clickableWhenShown);
  if (takesClick(part) && inner.length < 2 && !inner.some(isControl)) return [part];
  if (inner.length) return inner;
  const hasWords = squeeze(writtenIn(part)) !== '';
  return (hasWords ? styleOf(part).cursor === 'pointer' : mayTakeClick(part)) ? [part] : [];
}

/**
 * What the pointer must rest on next for an element to be in reach: the outermost first, as with a menu in a menu.
 * `inReach` is set if it is in reach now, but only because the pointer happens to be there.
 * @param {number} handle @param {string[]} values the task's
 */
function hoverHost(handle, values) {
  const el = elementOf(handle), line = el ? [el, ...ancestorsOf(el)].reverse() : [];
  const told = (/** @type {Element} */ host, /** @type {boolean} */ inReach) => {
    // Any part of a row will do, and the one that names it is in every row.
    const title = chunksOf(host).find(({ text }) => values.includes(text));
    listedIcons.add(host);
    return { handle: handleOf(title ? title.control ?? title.owner : host), inReach };
  };
  if (!el) return {};
  const box = rectOf(el), isAway = !visible(el) || box.right + scrollX <= 0 || styleOf(el).pointerEvents === 'none';
  for (const part of line) {
    const host = isAway ? (isHidden(part) ? hostOfHidden(part) : null) ?? hostByStyle(part, rule => rule.moves) : null;
    if (host && visible(host) && !host.matches(':is(:hover)')) return told(host, false);
  }
  const holding = isAway ? null : line.map(part => hostByStyle(part, rule => rule.shows)).find(host => host?.matches(':is(:hover)'));
  return holding ? told(holding, true) : {};
}

Object.assign(calls, { hoverHost });
