package chatview

import (
	"cmp"
	"fmt"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/a-h/templ"

	"rote/internal/assist/copilot"
	"rote/internal/format/markdown"
	"rote/internal/model/assistant"
	"rote/internal/model/chat"
	"rote/views/ui"
)

// The copilot's forms that can be refused.
const (
	FormMessage ui.FormID = "message-form"
	FormExplain ui.FormID = "explain-form"
	FormRename  ui.FormID = "rename-form"
)

const (
	// MessageSentEvent tells the message box that what it held has been taken, so that it may let go of that.
	MessageSentEvent = "message-sent"
	// RetryParam marks the stream of an answer that has earlier tries.
	RetryParam = "retry"
)

const (
	iconThumbUp   ui.IconName = "M5 7v6.5H2.5V7zM5 7l2.5-4.75c1.3 0 1.9 1 1.6 2L8.6 6.25h3.6c.9 0 1.5.8 1.3 1.6l-1 4.6c-.15.6-.7 1.05-1.3 1.05H5"
	iconThumbDown ui.IconName = "M5 9V2.5H2.5V9zM5 9l2.5 4.75c1.3 0 1.9-1 1.6-2L8.6 9.75h3.6c.9 0 1.5-.8 1.3-1.6l-1-4.6c-.15-.6-.7-1.05-1.3-1.05H5"
	iconAttached  ui.IconName = "M12.75 7.5L8 12.25a3 3 0 0 1-4.25-4.25l5-5a2 2 0 0 1 2.85 2.85l-5 5a1 1 0 0 1-1.4-1.4L9.75 5"
	iconChatFile  ui.IconName = "M4 2h5l3.5 3.5V14H4zM9 2v3.5h3.5"
)

// Composer is the state of a message box.
type Composer struct {
	HasModel bool
	// Pause tells the person why they cannot send, or is empty.
	Pause string
	Form  ui.Form
}

// ChatsData is the copilot's first page.
type ChatsData struct {
	Composer
	Listing    ui.Listing
	Chats      []chat.Chat
	Assistants []assistant.Assistant
	// AssistantID is the one that a new chat is offered for.
	AssistantID string
}

// Chats starts a chat, and lists the earlier ones.
func Chats(d ChatsData) ui.Page {
	return ui.Page{Title: "Copilot", Section: ui.SectionCopilot, Body: chatsPage(d)}
}

// ChatData is one chat's page.
type ChatData struct {
	Composer
	copilot.Thread
}

// Chat shows a chat. Its title may quote a slot's value, and so stays out of the page's.
func Chat(d ChatData) ui.Page {
	return ui.Page{Title: "Chat", Section: ui.SectionCopilot, Body: chatPage(d)}
}

// ChatEvidence shows what the model saw for an answer.
func ChatEvidence(chatID, answerID string, evidence chat.Evidence) ui.Page {
	return ui.Page{Title: "What the model saw", Section: ui.SectionCopilot, Body: chatEvidencePage(chatID, answerID, evidence)}
}

// ChatPath is the address of a chat's page.
func ChatPath(id string) string { return "/chats/" + url.PathEscape(id) }

// ChatAnchor is the address of a message or a proposal on its chat's page.
func ChatAnchor(chatID, id string) string { return ChatPath(chatID) + "#m-" + url.PathEscape(id) }

func answerPath(m chat.Message) string {
	return ChatPath(m.ChatID) + "/answers/" + url.PathEscape(m.ID)
}

func answerStreamPath(m copilot.ThreadMessage) string {
	if len(m.OtherTries) > 0 {
		return answerPath(m.Message) + "/stream?" + RetryParam + "=1"
	}
	return answerPath(m.Message) + "/stream"
}

func otherTriesWords(tries []chat.Message) string {
	words, applied := "1 other try", 0
	if len(tries) > 1 {
		words = ui.Number(len(tries)) + " other tries"
	}
	for _, try := range tries {
		for _, p := range try.Proposals {
			if p.State == chat.ProposalApplied {
				applied++
			}
		}
	}
	if applied > 0 {
		words += ", with " + ui.Count(applied, "applied proposal")
	}
	return words
}

// failedTryWords says why a try gave no answer. One that has no failure was refused.
func failedTryWords(try chat.Message) string {
	if try.Failure == nil {
		return try.Text
	}
	return ui.Sentence(try.Failure.Detail)
}

func proposalPath(chatID string, p chat.Proposal) string {
	return ChatPath(chatID) + "/proposals/" + url.PathEscape(p.ID)
}

func chatTitle(chat chat.Chat) string { return cmp.Or(chat.Title, "New chat") }

var ownPage = regexp.MustCompile(`^/(?:runs|skills|conversations|assistants|packs|corrections|manual|documents)/[\w/#-]+$`)

// answerProse links only to an answer's sources and to Rote's own pages. Any other address may have been planted in what the
// model read, with the chat's data in its query.
func answerProse(m chat.Message) templ.Component {
	return templ.Raw(markdown.HTML(m.Text, markdown.Options{
		Cite: func(n int) (address, title string) {
			if n < 1 || n > len(m.Sources) {
				return "", ""
			}
			return m.Sources[n-1].URL, m.Sources[n-1].Title
		},
		Link: func(address string) string {
			if ownPage.MatchString(address) || slices.ContainsFunc(m.Sources, func(s chat.Source) bool { return s.URL == address }) {
				return address
			}
			return ""
		},
	}))
}

func sourcePlace(source chat.Source) string {
	if address, err := url.Parse(source.URL); err == nil && address.Host != "" {
		return address.Host
	}
	if strings.HasPrefix(source.URL, "/manual") {
		return "Rote’s manual"
	}
	return "Your documents"
}

func answerUsage(m chat.Message) string {
	usage := m.Usage
	if usage.ModelCalls == 0 {
		return ""
	}
	words := fmt.Sprintf("%s in, %s out", ui.Count(usage.PromptTokens, "token"), ui.Number(usage.CompletionTokens))
	if usage.Estimated {
		words = "about " + words
	}
	if usage.ModelCalls > 1 {
		words += " · " + ui.Count(usage.ModelCalls, "model call")
	}
	if usage.Cost > 0 {
		words += fmt.Sprintf(" · cost %.4f", usage.Cost)
	}
	return m.Model + " · " + words
}

func chipIcon(chip chat.Chip) ui.IconName {
	switch chip.Type {
	case copilot.BlockEvent:
		return ui.IconDot
	case copilot.BlockLog:
		return ui.IconText
	}
	return iconChatFile
}

// proposalLine is a line of a diff. Sign is + or -, or empty.
type proposalLine struct{ Class, Sign, Words, Text string }

func proposalLines(p chat.Proposal) (lines []proposalLine) {
	all := strings.Split(strings.TrimSuffix(p.Diff, "\n"), "\n")
	if p.Kind == chat.ProposeFileChange {
		all = all[min(2, len(all)):] // the file's names
	}
	for _, line := range all {
		switch line = strings.TrimSuffix(line, "\r"); {
		case strings.HasPrefix(line, "+"):
			lines = append(lines, proposalLine{"added", "+", "Added: ", line[1:]})
		case strings.HasPrefix(line, "-"):
			lines = append(lines, proposalLine{"removed", "−", "Removed: ", line[1:]})
		default:
			lines = append(lines, proposalLine{Text: strings.TrimPrefix(line, " ")})
		}
	}
	return lines
}

// isDrafted reports whether a draft's attachment is ticked: at first each is, and after a refusal those that were sent.
func isDrafted(f ui.Form, key string) bool {
	return f.Values == nil || slices.Contains(f.Values["drafted"], key)
}
