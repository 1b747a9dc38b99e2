package copilot

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/url"
	"strings"

	"rote/internal/format/tracker"
	"rote/internal/model/chat"
	"rote/internal/model/run"
	"rote/internal/platform/fault"
)

// maxLogTokens is how much of a long log a chat keeps: its errors, its beginning and its end.
const maxLogTokens = 100_000

// Failure names what is to be explained: one of a run, a stored log, or a log's text.
type Failure struct {
	RunID   string `json:"run_id,omitempty"`
	LogID   string `json:"log_id,omitempty"`
	Content string `json:"content,omitempty"`
	// AssistantID is whose files go with Content. It may be empty.
	AssistantID string `json:"-"`
}

// Explain opens a chat with an internal request about a failed run, training or test, and begins its answer.
func (c *Copilot) Explain(ctx context.Context, failure Failure) (answer chat.Message, err error) {
	if err := c.checkPause(ctx); err != nil {
		return answer, err
	}
	t, m := &turn{}, message{role: chat.RoleInternal, text: "Why did this fail?"}
	var log chat.Attachment
	switch given := strings.TrimSpace(failure.Content); {
	case failure.RunID != "" && failure.LogID+given == "":
		if t.subject, err = c.failedRun(ctx, failure.RunID); err != nil {
			return answer, err
		}
		failure.AssistantID, log = "", logAttachment("The run’s events", timelineOf(t.subject.log))
		log.Link = SubjectPath(t.subject.Subject)
	case failure.LogID != "" && failure.RunID+given == "":
		stored, err := c.options.Assistants.Log(ctx, failure.LogID)
		if err != nil {
			return answer, err
		}
		failure.AssistantID, log = stored.AssistantID, logAttachment(stored.Name, logExcerpt(stored.Content, maxLogTokens))
		log.Link = "/assistants/" + url.PathEscape(stored.AssistantID) + "/logs/" + url.PathEscape(stored.ID)
	case given != "" && failure.RunID+failure.LogID == "":
		log, m.supplied = logAttachment("Pasted log", failure.Content), []string{failure.Content}
		log.Content = logExcerpt(mask(log.Content), maxLogTokens)
	case given+failure.RunID+failure.LogID == "":
		return answer, fault.Invalid("content", "is missing; give a log's text, or name a run or a stored log")
	default:
		return answer, fault.Invalid("content", "cannot be given with run_id or log_id; name one failure")
	}
	if t.assistant, err = c.loadAssistant(ctx, failure.AssistantID); err != nil {
		return answer, err
	}
	m.attachments = []chat.Attachment{log}
	return c.send(ctx, "", m, t)
}

func (c *Copilot) failedRun(ctx context.Context, id string) (subject, error) {
	found, err := c.store.Runs.Get(ctx, id)
	switch {
	case err != nil:
		return subject{}, err
	case !found.Status.Ended():
		return subject{}, fault.New(fault.KindConflict, "This run has not ended yet.")
	case found.Status == run.Succeeded:
		return subject{}, fault.New(fault.KindConflict, "This run succeeded, so it has no failure to explain. Ask the copilot about its events instead.")
	}
	return c.loadSubject(ctx, id)
}

// timelineOf writes a run's events as a log, with steps counted as its page counts them.
func timelineOf(log tracker.Log) string {
	var out strings.Builder
	for _, entry := range log.Entries {
		event := runEventOf(entry)
		out.WriteString(strings.TrimSpace(string(entry.Kind) + " " + entry.Name))
		if event.Step != nil {
			fmt.Fprintf(&out, ", step %d", *event.Step+1)
		}
		if event.DurationMS > 0 {
			fmt.Fprintf(&out, ", %d ms", event.DurationMS)
		}
		fmt.Fprintf(&out, ": %s\n", cmp.Or(oneLine(entry.Text), "-"))
		for _, detail := range event.Details {
			fmt.Fprintf(&out, "    %s\n", oneLine(detail))
		}
	}
	return cmp.Or(out.String(), "The run has no events.")
}

func runEventOf(entry tracker.Entry) (event run.Event) {
	_ = json.Unmarshal([]byte(entry.JSON), &event) // a conversation's event has none of a run's fields
	return event
}
