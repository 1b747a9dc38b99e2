// The controls that could stand in for a target that has changed.

const MOST_CANDIDATES = 200;

/** Everything visible that a step could act on. @returns {Element[]} */
const usableControls = () => queryAll(`${CONTROLS}, [onclick]`).filter(el => (isControl(el) || el.hasAttribute('onclick')) && usable(el));

/** Sorts controls into those of one role and name. @param {Element[]} controls @returns {Element[][]} */
const lookAlikes = controls => [...Map.groupBy(controls, el => targetRole(el) + targetName(el)).values()];

/** @param {Target} target @param {string} kind */
const scopesOfKind = (target, kind) => (target.within ?? []).filter(scope => scope.kind === kind);

/** A control that acts on a table's row cannot stand in for one that was taught outside any row. @param {Element} el */
function belongsToRow(el) {
  const row = closest(el, TABLE_ROWS);
  return row !== null && !FIELD_ROLES.has(roleOf(el)) && actsOnRow(el, row);
}

/** The controls in a target's rows, on its page. @param {Target} target @returns {Element[]} */
function controlsWithin(target) {
  const rows = rowScopesOf(target), scopes = [...rows, ...scopesOfKind(target, 'page')];
  const controls = scopes.length ? lookAlikes(usableControls()).flatMap(peers => withinScopes(peers, scopes)) : usableControls();
  return rows.length ? controls : controls.filter(el => !belongsToRow(el));
}

/** A row that two texts fit is no place to heal in. @param {Target} target @param {Element[]} controls */
const inSeveralRows = (target, controls) => rowScopesOf(target).length > 0 && new Set(controls.map(el => closest(el, TABLE_ROWS))).size > 1;

/** Parts controls into those that share a word or a property with a target, and the rest. @param {Target} target @param {Element[]} controls */
function byRelation(target, controls) {
  const words = squeeze(target.name).toLowerCase().split(' '), hints = target.hints ?? {};
  const shares = (/** @type {Element} */ el) => ['field', 'id', 'testid', 'href'].some(by => hints[by] && MARKS[by](el) === hints[by]);
  const isRelated = (/** @type {Element} */ el) => words.some(word => targetName(el).toLowerCase().includes(word)) || shares(el);
  const near = new Set(controls.filter(isRelated));
  const far = controls.filter(el => !near.has(el));
  const inTaughtForm = new Set(far.filter(el => hints.form && formPathOf(el) === hints.form));
  return { near: [...near], far: [...inTaughtForm, ...far.filter(el => !inTaughtForm.has(el))] };
}

/** @param {Element} el @param {Scope[]} within */
const candidateOf = (el, within) => ({
  handle: handleOf(el), checksum: nameChecksum(el), target: { role: targetRole(el), name: targetName(el), within, hints: propertiesOf(el) },
});

/** The controls among which a heal may choose. A crowd of related ones leaves no clear winner. @param {Target} target @param {Element[]} controls */
function choicesAmong(target, controls) {
  const { near, far } = byRelation(target, controls);
  if (near.length > MOST_CANDIDATES || inSeveralRows(target, controls)) return [];
  const choices = lookAlikes([...near, ...far].slice(0, MOST_CANDIDATES)).flatMap(peers => (peers.every(el => interchangeable(peers[0], el)) ? [peers[0]] : peers));
  return choices.map(el => candidateOf(el, [...groupsOf(el), ...sectionsOf(el)]));
}

/**
 * The controls that a missed target might have meant, for a person to choose from.
 * @param {Target} target @param {boolean} anywhere also those outside its rows
 */
function candidates(target, anywhere) {
  if (!anywhere) return choicesAmong(target, controlsWithin(target));
  const { near, far } = byRelation(target, usableControls());
  return [...near, ...far].slice(0, MOST_CANDIDATES).map(el => {
    const row = closest(el, ROWS);
    const lead = row && chunksAround(row, el).find(identifies);
    return candidateOf(el, [...(lead ? [{ kind: 'row', keys: [{ text: clip(lead.text, 80) }] }] : []), ...groupsOf(el)]);
  });
}

/** All that a heal needs to know of the page, as skill.Lineup has it. @param {Target} target */
function lineup(target) {
  const controls = controlsWithin(target);
  const redrawn = controls.length ? null : redrawnRow(target);
  const isNamesake = (/** @type {Element} */ el) => sameWording(targetName(el), squeeze(target.name));
  return {
    candidates: choicesAmong(target, redrawn ? usableControls().filter(el => holds(redrawn.row, el)) : controls),
    row: redrawn?.match ?? '', words: pageWords(null), language: pageLanguage(), nameRemains: usableControls().some(isNamesake),
  };
}

/** How many rows fit a target's keys, whatever controls they hold. A target outside any row has one place. @param {Target} target */
function countRows(target) {
  const scopes = rowScopesOf(target);
  if (!scopes.length) return 1;
  const controls = queryAll(`${CONTROLS}, [onclick]`).filter(usable);
  const rows = new Set(lookAlikes(controls).flatMap(peers => {
    const crowd = crowding(peers);
    return withinScopes(peers, scopes).flatMap(el => rowWith(el, scopes[0].keys ?? [], crowd) ?? []);
  }));
  return innermostSaying([...rows]).length;
}

Object.assign(calls, { candidates, lineup, countRows });
