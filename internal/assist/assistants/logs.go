package assistants

import (
	"cmp"
	"context"
	"path"
	"strings"

	"rote/db"
	"rote/internal/format/filein"
	"rote/internal/format/rasa"
	"rote/internal/model/assistant"
	"rote/internal/model/paging"
	"rote/internal/platform/clip"
	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// The limits of a log. One that is longer than is kept loses lines from its middle.
const (
	MaxLogBytes  = 32 << 20
	KeptLogBytes = 1 << 20
)

const maxProblemLength = 300

// UploadLog stores a log as it came from a file or a terminal, for the assistant with this name, which it makes if there is none.
// The same log twice in a row is stored once.
func (a *Assistants) UploadLog(ctx context.Context, assistantName, name string, data []byte) (log assistant.Log, err error) {
	read, err := ReadLog(name, data)
	if err != nil {
		return log, err
	}
	assistant, err := a.Ensure(ctx, assistantName)
	if err != nil {
		return log, err
	}
	return a.storeLog(ctx, assistant.ID, read)
}

// LogText is a log that has been read and not yet stored.
type LogText struct{ name, text string }

// ReadLog reads a log as it came from a file or a terminal.
func ReadLog(name string, data []byte) (LogText, error) {
	if len(data) > MaxLogBytes {
		return LogText{}, fault.New(fault.KindTooLarge, "the log is larger than %d MB; send its end", MaxLogBytes>>20)
	}
	text, err := filein.Text(data)
	if err != nil {
		return LogText{}, err
	}
	if text = rasa.CleanLog(text); strings.TrimSpace(text) == "" {
		return LogText{}, fault.New(fault.KindInvalid, "the log is empty")
	}
	return LogText{cmp.Or(fileName(name), "Pasted log"), rasa.Shorten(secret.Scrub(text), KeptLogBytes)}, nil
}

// AddLogs stores logs that have been read.
func (a *Assistants) AddLogs(ctx context.Context, assistantID string, all ...LogText) (stored []assistant.Log, err error) {
	for _, read := range all {
		log, err := a.storeLog(ctx, assistantID, read)
		if err != nil {
			return nil, err
		}
		stored = append(stored, log)
	}
	return stored, nil
}

func (a *Assistants) storeLog(ctx context.Context, assistantID string, read LogText) (log assistant.Log, err error) {
	err = a.holding(ctx, assistantID, func(q *db.Queries, current assistant.Assistant) error {
		if current.MaskContacts {
			read.text = secret.ScrubContacts(read.text)
		}
		log = withContent(assistant.Log{ID: db.NewID(), AssistantID: assistantID, Name: read.name}, read.text)
		latest, err := q.AssistantLogs.List(ctx, db.AssistantLogFilter{AssistantID: assistantID, WithContent: true, Limit: 1})
		if err != nil {
			return err
		}
		if len(latest.Items) > 0 && latest.Items[0].Name == log.Name && latest.Items[0].Content == log.Content {
			log = latest.Items[0]
			return nil
		}
		if err = q.AssistantLogs.Save(ctx, log); err == nil {
			log, err = q.AssistantLogs.Get(ctx, log.ID)
		}
		return err
	})
	return log, err
}

func withContent(log assistant.Log, content string) assistant.Log {
	log.Content = content
	log.Problem, log.ProblemLine = rasa.Problem(content)
	log.Problem = clip.Bytes(log.Problem, maxProblemLength)
	return log
}

// fileName is the last part of a name that a client gave, fit to be shown.
func fileName(name string) string {
	if name = tidyName(strings.ReplaceAll(name, `\`, "/")); name == "" {
		return ""
	}
	return clip.Bytes(secret.Scrub(path.Base(name)), 120)
}

// Log returns one log.
func (a *Assistants) Log(ctx context.Context, id string) (assistant.Log, error) {
	return a.options.DB.AssistantLogs.Get(ctx, id)
}

// Logs returns an assistant's newest logs with their contents.
func (a *Assistants) Logs(ctx context.Context, assistantID string, limit int) ([]assistant.Log, error) {
	page, err := a.LogPage(ctx, db.AssistantLogFilter{AssistantID: assistantID, WithContent: true, Limit: limit})
	return page.Items, err
}

// LogPage lists logs, newest first.
func (a *Assistants) LogPage(ctx context.Context, filter db.AssistantLogFilter) (paging.Page[assistant.Log], error) {
	return a.options.DB.AssistantLogs.List(ctx, filter)
}

// DeleteLog erases a log.
func (a *Assistants) DeleteLog(ctx context.Context, id string) error {
	return a.options.DB.Tx(ctx, func(q *db.Queries) error { return q.AssistantLogs.Delete(ctx, id) })
}
