package copilot

import (
	"cmp"
	"encoding/json"
	"fmt"
	"strings"
	"unicode/utf8"

	"rote/internal/format/filein"
	"rote/internal/format/jsonin"
	"rote/internal/format/markdown"
	"rote/internal/format/rasa"
	"rote/internal/format/tracker"
	"rote/internal/model/chat"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
)

// The limits of a message.
const (
	MaxTextLength      = 20_000
	MaxAttachments     = 200
	MaxAttachmentBytes = 1 << 20
	maxBlocks          = MaxAttachments + 50
)

// The types of block. The last three become attachments.
const (
	BlockText  = "text"
	BlockCode  = "code"
	BlockEvent = chat.AttachedEvent
	BlockLog   = chat.AttachedLog
	BlockFile  = chat.AttachedFile
)

// Block is one part of a message, as it was given.
type Block struct {
	Type        string `json:"type"`
	Text        string `json:"text,omitempty"`
	Content     string `json:"content,omitempty"`
	FilePath    string `json:"file_path,omitempty"`
	FileContent string `json:"file_content,omitempty"`
	// Event is the whole JSON of an event block, whose fields are the event's own.
	Event json.RawMessage `json:"-"`
}

// ParseBlocks reads the content of a message that came as JSON.
func ParseBlocks(content []json.RawMessage) ([]Block, error) {
	if len(content) > maxBlocks {
		return nil, fault.Invalid("content", "has %d blocks; the limit is %d", len(content), maxBlocks)
	}
	blocks := make([]Block, len(content))
	for i, object := range content {
		var kind struct {
			Type string `json:"type"`
		}
		err := jsonin.Lenient(object, &kind)
		if kind.Type == BlockEvent {
			blocks[i] = Block{Type: BlockEvent, Event: object}
		} else if err == nil {
			err = jsonin.Lenient(object, &blocks[i])
		}
		if err != nil {
			return nil, fault.Under(fmt.Sprintf("content[%d]", i), err)
		}
	}
	return blocks, nil
}

// message is a question that is ready to be screened. Its text has no credential, and send masks its attachments.
type message struct {
	role        chat.Role
	text        string
	attachments []chat.Attachment
	// supplied has all that the sender wrote or pasted, before masking, for the admin's patterns.
	supplied      []string
	hasCredential bool
}

func readBlocks(blocks []Block) (message, error) {
	m := message{role: chat.RoleUser}
	for i, block := range blocks {
		if err := m.add(block); err != nil {
			return m, fault.Under(fmt.Sprintf("content[%d]", i), err)
		}
	}
	return m, nil
}

func (m *message) add(block Block) error {
	m.supplied = append(m.supplied, block.Text, block.Content, block.FilePath, block.FileContent)
	switch block.Type {
	case BlockText:
		text := strings.TrimSpace(filein.UnixLines(block.Text))
		m.hasCredential = m.hasCredential || statesCredential(text)
		m.say(mask(text))
	case BlockCode:
		if strings.TrimSpace(block.Text) == "" {
			return fault.Invalid("text", "is missing")
		}
		m.say(markdown.Fence("", mask(filein.UnixLines(block.Text))))
	case BlockLog:
		if strings.TrimSpace(block.Content) == "" {
			return fault.Invalid("content", "is missing")
		}
		m.attachments = append(m.attachments, logAttachment(cmp.Or(block.FilePath, "Log"), block.Content))
	case BlockFile:
		if oneLine(block.FilePath) == "" {
			return fault.Invalid("file_path", "is missing")
		}
		chip := chat.Chip{Type: BlockFile, Label: clip.Runes(mask(oneLine(block.FilePath)), 300)}
		m.attachments = append(m.attachments, chat.Attachment{Chip: chip, Content: block.FileContent})
	case BlockEvent:
		entry, err := tracker.ParseEntry(block.Event)
		if err != nil {
			return fault.Invalid("event", `must name the event's kind, as in {"type": "event", "event": "slot"}`)
		}
		m.supplied = append(m.supplied, entry.JSON, entry.Text)
		m.attachments = append(m.attachments, eventAttachment(entry))
	default:
		return fault.Invalid("type", "must be text, code, event, log or file")
	}
	return nil
}

func (m *message) say(text string) { m.text = strings.TrimSpace(m.text + "\n\n" + text) }

func (m message) check() error {
	size := 0
	for _, attachment := range m.attachments {
		size += len(attachment.Content)
	}
	switch {
	case m.text == "" && len(m.attachments) == 0:
		return fault.Invalid("content", "is empty; ask a question, or attach something")
	case utf8.RuneCountInString(m.text) > MaxTextLength:
		return fault.Invalid("content", "has more than %d characters of text; attach a long text as a log or a file", MaxTextLength)
	case len(m.attachments) > MaxAttachments:
		return fault.Invalid("content", "has %d attachments; the limit is %d", len(m.attachments), MaxAttachments)
	case size > MaxAttachmentBytes:
		return fault.Invalid("content", "has more than %d MB of attachments; add a long log to the assistant instead", MaxAttachmentBytes>>20)
	}
	return nil
}

func (m message) chips() (chips []chat.Chip) {
	for _, attachment := range m.attachments {
		chips = append(chips, attachment.Chip)
	}
	return chips
}

func logAttachment(name, content string) chat.Attachment {
	return chat.Attachment{Chip: chat.Chip{Type: BlockLog, Label: clip.Runes(mask(oneLine(name)), 300)}, Content: rasa.CleanLog(content)}
}

func eventAttachment(entry tracker.Entry) chat.Attachment {
	return chat.Attachment{Chip: chat.Chip{Type: BlockEvent, Label: entry.Label()}, Content: entry.JSON}
}
