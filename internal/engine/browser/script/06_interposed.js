// What a page offers that may only stand in the way of the one that a step needs.

const SITE_FRAME = 'nav, aside, body > header, footer, [role=navigation], [role=banner], [role=contentinfo]';
const LONGEST_NOTICE = 3000;
const MOST_NOTICE_CONTROLS = 10;

/** Where a control leads without a script: a link's address, or that of a form which is sent by GET. @param {Element} el */
function destinationOf(el) {
  if (el instanceof HTMLAnchorElement) return hrefOf(el) ? el.href : '';
  const form = ownFormOf(el);
  const url = form && el.matches(':is(button:not([type=button], [type=reset]), [type=submit])') ? URL.parse(formPathOf(el), document.baseURI) : null;
  if (!form || !url) return '';
  for (const [name, value] of new FormData(form, /** @type {HTMLElement} */ (el))) url.searchParams.append(name, String(value));
  return url.href;
}

/** The page without the site's own frame, as skill.Notice has it. One with fields, a table or much else to do is no notice, and offers nothing. */
function noticePage() {
  const isContent = (/** @type {Element} */ el) => !closest(el, SITE_FRAME);
  const controls = usableControls().filter(isContent);
  const text = pageChunks().filter(chunk => isContent(chunk.owner)).map(chunk => chunk.text).join(' ');
  const asksSomething = controls.some(el => takesValue(el) && (roleOf(el) !== 'checkbox' || el.matches(':checked, [required], [aria-checked=true]')));
  const hasTable = queryAll(TABLES).some(table => isContent(table) && visible(table) && table.querySelector('th, [role=columnheader]'));
  if (asksSomething || hasTable || controls.length > MOST_NOTICE_CONTROLS || text.length > LONGEST_NOTICE) return { exits: [] };
  const exits = controls.filter(el => !takesValue(el)).map(el => ({
    handle: handleOf(el), name: targetName(el), checksum: nameChecksum(el), address: destinationOf(el), posts: postsForm(el) || el.matches('[formmethod=post i]'),
  }));
  return { text, headings: queryAll(HEADINGS).filter(visible).map(textOf), exits };
}

Object.assign(calls, { noticePage });
