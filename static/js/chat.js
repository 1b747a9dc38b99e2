// @ts-check
// Keeps the end of a chat in view while an answer grows, unless the person has scrolled up to read.
"use strict";

const distanceToEnd = () => document.documentElement.scrollHeight - window.innerHeight - window.scrollY;
const showChatEnd = () => document.getElementById("thread") && window.scrollTo(0, document.documentElement.scrollHeight);

let followingChat = true;
document.addEventListener("htmx:sseBeforeMessage", () => (followingChat = distanceToEnd() < 60));
document.addEventListener("htmx:sseMessage", () => followingChat && showChatEnd());
document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target instanceof Element && event.target.id === "chat") showChatEnd();
});
if (!location.hash) showChatEnd();
