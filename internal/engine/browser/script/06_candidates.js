// The controls that could stand in for a target that has changed, and the properties by which they are compared.

/** @param {Element} el */
function hintsOf(el) {
  const submits = el.matches('button, input:is([type=submit], [type=checkbox], [type=radio])') && el.name;
  const action = el.form && URL.parse(el.getAttribute('formaction') ?? el.form.getAttribute('action') ?? '', document.baseURI);
  return {
    tag: el.localName, type: el.matches('input, button') ? el.type : '', id: MARKS.id(el), testid: testIdOf(el),
    autocomplete: el.getAttribute('autocomplete') ?? '', field: MARKS.field(el), submits: submits ? clip(el.getAttribute('value') ?? '', 200) : '',
    href: clip(hrefOf(el), 500), form: action?.pathname ?? '', section: headingBefore(el),
  };
}

/** The names of nearby controls that share a word with this one. @param {Element} el */
function similarNames(el) {
  const own = targetName(el), words = own.toLowerCase().match(/\p{L}+/gu) ?? [];
  const others = queryAll(CONTROLS).filter(other => other !== el && isControl(other) && words.some(word => nameOf(other).toLowerCase().includes(word)) && visible(other));
  return [...new Set(others.filter(other => closest(other, 'tr') === closest(el, 'tr')).map(nameOf))].filter(name => name !== own && name.length <= 60).slice(0, 20);
}

/**
 * The controls that could be a missed target under another description: those in its rows, on its page.
 * @param {Target} target @param {boolean} anywhere also those outside its rows, for listing the nearest
 */
function candidates(target, anywhere) {
  const scopes = anywhere ? [] : (target.within ?? []).filter(scope => scope.kind === 'row' || scope.kind === 'page');
  let pool = queryAll(`${CONTROLS}, [onclick]`).filter(el => (isControl(el) || el.hasAttribute('onclick')) && usable(el));
  if (scopes.length) pool = [...Map.groupBy(pool, el => targetRole(el) + targetName(el)).values()].flatMap(peers => withinScopes(peers, scopes));
  const rows = new Set(pool.map(el => closest(el, ROWS)));
  // A row that two texts fit is no place to heal in.
  if (scopes.some(scope => scope.kind === 'row') && new Set([...rows].map(row => closest(row, 'tr, [role=row]'))).size > 1) return [];
  if (!anywhere && !scopes.some(scope => scope.kind === 'row')) pool = pool.filter(el => !belongsToRow(el));
  const words = squeeze(target.name).toLowerCase().split(' ');
  const related = (/** @type {Element} */ el) => words.some(word => targetName(el).toLowerCase().includes(word)) || MARKS.field(el) && MARKS.field(el) === target.hints?.field;
  const { true: near = [], false: far = [] } = Object.groupBy(pool, el => Boolean(related(el)));
  if (!anywhere && near.length > 200) return [];
  return [...near, ...far].slice(0, 200).map(el => {
    const lead = anywhere && closest(el, ROWS) ? chunksAround(closest(el, ROWS), el).find(identifies) : null;
    const within = [...(lead ? [{ kind: 'row', keys: [{ text: clip(lead.text, 80) }] }] : []), ...groupsOf(el), ...(anywhere ? [] : sectionsOf(el))];
    return { handle: handleOf(el), target: { role: targetRole(el), name: targetName(el), within, hints: hintsOf(el) } };
  });
}

/** How many rows fit a target's keys, whatever controls they hold. A target outside any row has one place. @param {Target} target */
function countRows(target) {
  const scopes = (target.within ?? []).filter(scope => scope.kind === 'row');
  if (!scopes.length) return 1;
  const controls = queryAll(`${CONTROLS}, [onclick]`).filter(usable);
  const rows = new Set([...Map.groupBy(controls, el => targetRole(el) + targetName(el)).values()].flatMap(peers => {
    const crowd = crowding(peers);
    return withinScopes(peers, scopes).map(el => rowWith(el, scopes[0].keys, crowd));
  }));
  return innermostSaying([...rows]).length;
}

/** A control that acts on a table's row cannot stand in for one that was taught outside any row. @param {Element} el */
function belongsToRow(el) {
  const row = closest(el, 'tr, [role=row]');
  return row !== null && !FIELD_ROLES.has(roleOf(el)) && actsOnRow(el, row);
}

Object.assign(calls, { candidates, countRows });
