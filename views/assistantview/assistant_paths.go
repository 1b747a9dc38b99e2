package assistantview

import (
	"net/url"
	"strconv"

	"rote/views/ui"
)

// assistantFilePath is the address of one of an assistant's files.
func assistantFilePath(id, path string) string {
	return ui.AssistantPath(id) + "/file?path=" + url.QueryEscape(path)
}

// AssistantLogPath is the address of one of an assistant's logs.
func AssistantLogPath(assistantID, logID string) string {
	return ui.AssistantPath(assistantID) + "/logs/" + url.PathEscape(logID)
}

// ConversationPath is the address of a conversation's page.
func ConversationPath(id string) string { return "/conversations/" + url.PathEscape(id) }

// ConversationEventPath is the address of a conversation at one of its events.
func ConversationEventPath(id string, seq int) string { return conversationPlace(id, "at", seq, "") }

// conversationPlace is the address of a conversation at or from an event, with a search in it.
func conversationPlace(id, how string, seq int, search string) string {
	query := url.Values{how: {strconv.Itoa(seq)}}
	if search != "" {
		query.Set("q", search)
	}
	if how == "at" {
		return ConversationPath(id) + "?" + query.Encode() + "#e" + strconv.Itoa(seq)
	}
	return ConversationPath(id) + "?" + query.Encode()
}
