package copilot

import (
	"slices"
	"strings"

	"rote/internal/format/tracker"
	"rote/internal/model/chat"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
)

// maxClueLength bounds what attachments add to a query.
const maxClueLength = 1500

func checkMessages(messages []chat.Message) error {
	if len(messages) == 0 {
		return fault.New(fault.KindInvalid, "The chat is empty, so there is nothing to answer.")
	}
	if last := messages[len(messages)-1]; last.Flagged || last.Role != chat.RoleUser && last.Role != chat.RoleInternal {
		return fault.New(fault.KindInvalid, "The chat's last message is neither a question nor a failure to explain.")
	}
	return nil
}

// saysSomething leaves out what is flagged, an answer that broke off, and one that no model wrote, which only repeats its sources.
func saysSomething(m chat.Message) bool {
	return !m.Flagged && m.Status != chat.AnswerFailed && m.Category != CategoryNoModel && (m.Text != "" || m.Role != chat.RoleCopilot)
}

// queryOf returns the last messages, oldest first. clues is what came with the newest: an internal request's logs, or a user's attachments.
func queryOf(messages []chat.Message, clues string, most int) (query []string) {
	for i, m := range slices.Backward(messages) {
		if !saysSomething(m) || len(query) == most {
			continue
		}
		line := "User: " + m.Text
		switch newest := i == len(messages)-1; {
		case m.Role == chat.RoleCopilot:
			line = "Assistant: " + m.Text
		case m.Role == chat.RoleInternal && newest:
			line += "\nLogs: " + clues
		case m.Role == chat.RoleInternal:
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
func historyOf(messages []chat.Message) (history []chat.SentMessage) {
	for _, m := range messages[:len(messages)-1] {
		switch {
		case !saysSomething(m) || m.Role == chat.RoleInternal:
		case m.Role == chat.RoleCopilot:
			history = append(history, chat.SentMessage{Role: "assistant", Content: m.Text})
		default:
			history = append(history, chat.SentMessage{Role: "user", Content: questionText(m)})
		}
	}
	return history
}

func questionText(m chat.Message) string {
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
func gistOf(attachments []chat.Attachment) string {
	var words []string
	for _, attachment := range attachments {
		switch attachment.Type {
		case BlockLog:
			words = append(words, errorLines(attachment.Content, 6)...)
		case BlockEvent:
			entry := tracker.EntryOf(attachment)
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
