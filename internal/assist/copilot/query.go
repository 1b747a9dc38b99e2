package copilot

import (
	"slices"
	"strings"

	"rote/db"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
)

// maxClueLength bounds what attachments add to a query.
const maxClueLength = 1500

func checkMessages(messages []db.ChatMessage) error {
	if len(messages) == 0 {
		return fault.New(fault.KindInvalid, "The chat is empty, so there is nothing to answer.")
	}
	if last := messages[len(messages)-1]; last.Flagged || last.Role != db.ChatUser && last.Role != db.ChatInternal {
		return fault.New(fault.KindInvalid, "The chat's last message is neither a question nor a failure to explain.")
	}
	return nil
}

// saysSomething leaves out what is flagged, an answer that broke off, and one that no model wrote, which only repeats its sources.
func saysSomething(m db.ChatMessage) bool {
	return !m.Flagged && m.Status != db.AnswerFailed && m.Category != CategoryNoModel && (m.Text != "" || m.Role != db.ChatCopilot)
}

// queryOf returns the last messages, oldest first. clues is what came with the newest: an internal request's logs, or a user's attachments.
func queryOf(messages []db.ChatMessage, clues string, most int) (query []string) {
	for i, m := range slices.Backward(messages) {
		if !saysSomething(m) || len(query) == most {
			continue
		}
		line := "User: " + m.Text
		switch newest := i == len(messages)-1; {
		case m.Role == db.ChatCopilot:
			line = "Assistant: " + m.Text
		case m.Role == db.ChatInternal && newest:
			line += "\nLogs: " + clues
		case m.Role == db.ChatInternal:
			line += "\nLogs: " + m.Gist
		case newest && clues != "":
			line += "\n" + clues
		}
		query = append(query, line)
	}
	slices.Reverse(query)
	return query
}

// historyOf returns the messages before the newest as plain text.
func historyOf(messages []db.ChatMessage) (history []db.SentMessage) {
	for _, m := range messages[:len(messages)-1] {
		switch {
		case !saysSomething(m) || m.Role == db.ChatInternal:
		case m.Role == db.ChatCopilot:
			history = append(history, db.SentMessage{Role: "assistant", Content: m.Text})
		default:
			history = append(history, db.SentMessage{Role: "user", Content: questionText(m)})
		}
	}
	return history
}

func questionText(m db.ChatMessage) string {
	if m.Text == "" {
		return "What do these attachments show?"
	}
	return m.Text
}

// clues are the words to search for when a question is only "why did this happen?".
func (t *turn) clues() string {
	if t.report != nil && t.report.Failure != nil && (t.internal() || len(t.attachments) > 0 || len(t.messages) == 1) {
		// The message is mostly the site's own words, which no manual has. The advice is in the manual's.
		return string(t.report.Failure.Reason) + ". " + adviceFor(t.report.Failure.Reason)
	}
	return gistOf(t.attachments)
}

// gistOf puts attachments in a few words: a log by its errors, an event by its kind and name, a file by its path.
func gistOf(attachments []db.ChatAttachment) string {
	var words []string
	for _, attachment := range attachments {
		switch attachment.Type {
		case BlockLog:
			words = append(words, errorLines(attachment.Content, 6)...)
		case BlockEvent:
			entry := attachment.Entry()
			if entry.Kind != "user" && entry.Kind != "bot" {
				words = append(words, string(entry.Kind))
			}
			words = append(words, entry.Name)
		default:
			words = append(words, attachment.Label)
		}
	}
	return clip.Runes(oneLine(strings.Join(words, " ")), maxClueLength)
}
