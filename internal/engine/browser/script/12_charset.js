// A form is sent in its document's encoding, which the request does not name.

addEventListener('DOMContentLoaded', () => {
  if (document.characterSet !== 'UTF-8') Reflect.get(globalThis, 'roteCharset')?.(document.characterSet);
});
