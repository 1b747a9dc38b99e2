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
	text, err := readLog(data)
	if err != nil {
		return log, err
	}
	assistant, err := a.Ensure(ctx, assistantName)
	if err != nil {
		return log, err
	}
	return a.storeLog(ctx, assistant.ID, name, text)
}

func readLog(data []byte) (string, error) {
	if len(data) > MaxLogBytes {
		return "", fault.New(fault.KindTooLarge, "the log is larger than %d MB; send its end", MaxLogBytes>>20)
	}
	text, err := filein.Text(data)
	if err != nil {
		return "", err
	}
	if text = rasa.CleanLog(text); strings.TrimSpace(text) == "" {
		return "", fault.New(fault.KindInvalid, "the log is empty")
	}
	return rasa.Shorten(secret.Scrub(text), KeptLogBytes), nil
}

func (a *Assistants) storeLog(ctx context.Context, assistantID, name, text string) (log assistant.Log, err error) {
	err = a.holding(ctx, assistantID, func(q *db.Queries, current assistant.Assistant) error {
		if current.MaskContacts {
			text = secret.ScrubContacts(text)
		}
		log = withContent(assistant.Log{ID: db.NewID(), AssistantID: assistantID, Name: cmp.Or(fileName(name), "Pasted log")}, text)
		latest, err := q.AssistantLogs.List(ctx, db.AssistantLogFilter{AssistantID: assistantID, WithContent: true, Limit: 1})
		if err != nil {
			return err
		}
		if len(latest.Items) > 0 && latest.Items[0].Name == log.Name && latest.Items[0].Content == text {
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
