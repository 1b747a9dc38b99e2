// @ts-check
// Scrolls a chat as its answer grows, until the question is at the top. Only a person who has gone past that, to the end, is taken further.
"use strict";

const chatEnd = () => document.documentElement.scrollHeight - window.innerHeight;

/** Returns the scroll position at which the last question is at the top. */
function lastQuestionTop() {
  const question = document.querySelector("#thread > :nth-last-child(2)");
  return question?.previousElementSibling ? question.getBoundingClientRect().top + window.scrollY - 16 : 0;
}

const showLastQuestion = () => document.getElementById("thread") && window.scrollTo(0, lastQuestionTop());

let wasAtChatEnd = true;
document.addEventListener("htmx:sseBeforeMessage", () => (wasAtChatEnd = chatEnd() - window.scrollY < 60));
document.addEventListener("htmx:sseMessage", () => {
  if (!wasAtChatEnd || !document.getElementById("thread")) return;
  window.scrollTo(0, window.scrollY > lastQuestionTop() + 1 ? chatEnd() : lastQuestionTop());
});
document.addEventListener("htmx:afterSettle", (event) => {
  if (event.target instanceof Element && event.target.id === "chat-body") showLastQuestion();
});
if (!location.hash) showLastQuestion();
