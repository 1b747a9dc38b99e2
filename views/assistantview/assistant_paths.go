package assistantview

import (
	"net/url"
	"strconv"

	"rote/views/ui"
)

// AssistantFilePath is the address of one of an assistant's files.
func AssistantFilePath(id, path string) string {
	return ui.AssistantPath(id) + "/file?path=" + url.QueryEscape(path)
}

// AssistantLogPath is the address of one of an assistant's logs.
func AssistantLogPath(assistantID, logID string) string {
	return ui.AssistantPath(assistantID) + "/logs/" + url.PathEscape(logID)
}

// ConversationEventPath is the address of a conversation at one of its events.
func ConversationEventPath(id string, seq int) string {
	return ConversationPath(id) + "?at=" + strconv.Itoa(seq) + "#e" + strconv.Itoa(seq)
}
