package openapi

import (
	"net/http"

	"rote/handlers/api"
	"rote/internal/assist/copilot"
	"rote/internal/model/chat"
	"rote/internal/model/paging"
)

func chats() resource {
	return resource{"Chats", "The copilot answers from documents, conversations, runs and files, with sources. A token sees only its own chats.", []operation{
		op("POST /chats", "createChat", "Open a chat").with(ofAssistant).mayTake(api.ChatTitle{}).answers(http.StatusCreated, chat.Chat{}, "The chat."),
		op("GET /chats", "listChats", "List chats").with(text("q", "Words of a title.")).paged().gives(paging.Page[chat.Chat]{}, "The last used first."),
		op("GET /chats/:id", "getChat", "Get a chat").gives(copilot.Thread{}, "The chat with its messages."),
		op("PATCH /chats/:id", "renameChat", "Rename a chat").takes(api.ChatTitle{}).gives(chat.Chat{}, "The chat."),
		op("DELETE /chats/:id", "deleteChat", "Erase a chat").givesNothing(),
		op("POST /chats/:id/messages", "ask", "Ask a question").with(ofAssistant).takes(api.NewChatMessage{}).streamsAnswer(),
		op("POST /chats/explain", "explainFailure", "Have a failed run or a log explained").with(ofAssistant).takes(copilot.Failure{}).streamsAnswer(),
		op("GET /chats/:id/answers/:answer", "resumeAnswer", "Stream an answer again").about("It calls no model.").
			with(header("Last-Event-ID", "The id of the last token that you have.")).streamsAnswer(),
		op("POST /chats/:id/answers/:answer/retry", "retryAnswer", "Answer a chat's last question again").
			about("The earlier answer is kept, and stands unless the new one gives as much.").streamsAnswer(),
		op("POST /chats/:id/answers/:answer/stop", "stopAnswer", "End an answer where it is").gives(chat.Message{}, "The answer."),
		op("PUT /chats/:id/answers/:answer/rating", "rateAnswer", "Say whether an answer helped").takes(api.AnswerRating{}).givesNothing(),
		op("GET /chats/:id/answers/:answer/evidence", "getEvidence", "See what the model saw").gives(chat.Evidence{}, "The answer's evidence."),
	}}
}

func (o operation) streamsAnswer() operation {
	return o.sends(http.StatusOK, "Server-sent events with JSON data: token {text}, again and again; any proposal; references {items: [{index, title, url}]}; "+
		"usage {prompt_tokens, completion_tokens}; and last done {category}, or error {detail}.", media{"text/event-stream", ""})
}

var chatNotes = []note{
	{of: chat.AnswerFailure{}, name: "AnswerFailure"},
	{of: chat.FileEdit{}, name: "FileEdit"},
	{of: chat.Proposal{}, name: "Proposal"},
	{of: chat.SentMessage{}, name: "SentMessage"},
	{of: chat.ToolUse{}, name: "ToolUse"},
	{of: api.NewChatMessage{}, needs: needs("content"), fields: words{
		"content": `Blocks, each with a type: text {text}, code {text}, log {content}, file {file_path, file_content}, or event {event, and its fields}.`,
	}, shapes: map[string]any{"content": []map[string]any{}}},
	{of: copilot.ThreadMessage{}, fields: words{"other_tries": "The other answers to the same question, oldest first."}},
	{of: chat.Evidence{}, fields: words{
		"origins": "The runs, conversations, logs and files that it holds copies of.",
		"removed": "Set once one of them has been deleted. The last message, the tool calls and the query are then empty.",
	}},
	{of: copilot.Failure{}, name: "FailureToExplain", about: "Give one of the three."},
	{of: api.AnswerRating{}, needs: needs("rating"), fields: words{"rating": "1, -1, or 0 for none."}},
}
