package copilot

import (
	"context"
	"errors"
	"fmt"
	"runtime/debug"
	"strings"
	"sync"
	"time"

	"rote/db"
	"rote/internal/model/chat"
	"rote/internal/platform/fault"
	"rote/internal/platform/llm"
	"rote/internal/platform/retry"
)

const (
	// saveInterval is how far the stored answer, which other processes follow, may lag behind.
	saveInterval = 250 * time.Millisecond
	// pollInterval bounds how long a lost notification, or a dead process, goes unseen.
	pollInterval = time.Second
	// maxAnswerTime ends an answer whose endpoint never falls silent and never finishes.
	maxAnswerTime = 15 * time.Minute
	maxWriting    = 1000
)

// The ways in which an answer fails, besides those of llm.Kind.
var (
	errStopped     = &answerError{"stopped", "The answer was stopped."}
	errInterrupted = &answerError{"interrupted", "Rote stopped before the answer was finished. Try again."}
	errTooLong     = &answerError{string(llm.KindTimeout), fmt.Sprintf("The answer took more than %.0f minutes. Try again.", maxAnswerTime.Minutes())}
	errEmpty       = &answerError{"empty", "The model answered with nothing. Try again."}
	errToolLoop    = &answerError{"tool_limit", "The model kept calling tools and gave no answer. Try again, or ask a narrower question."}
	errInternal    = &answerError{"internal", "Rote met an internal error; its log has the cause."}
)

type answerError chat.AnswerFailure

func (e *answerError) Error() string { return e.Detail }

// liveAnswer is an answer that this process is writing. It outlives the request that asked for it.
type liveAnswer struct {
	id, chatID string
	ctx        context.Context
	cancel     context.CancelCauseFunc

	mu      sync.Mutex
	message chat.Message
	text    strings.Builder
	// changed is closed and replaced at each change.
	changed chan struct{}
	unsaved bool
	// evidence is nil once it has been stored.
	evidence *chat.Evidence
}

func (a *liveAnswer) change(edit func(*chat.Message)) {
	a.mu.Lock()
	defer a.mu.Unlock()
	edit(&a.message)
	a.unsaved = true
	close(a.changed)
	a.changed = make(chan struct{})
}

// write adds to the text, which only ever grows.
func (a *liveAnswer) write(text string) {
	a.change(func(m *chat.Message) {
		a.text.WriteString(strings.ReplaceAll(text, "\x00", ""))
		m.Text = a.text.String()
	})
}

func (a *liveAnswer) note(notes ...chat.Note) {
	a.change(func(m *chat.Message) { m.Notes = append(m.Notes, notes...) })
}

func (a *liveAnswer) keep(evidence chat.Evidence) {
	a.change(func(m *chat.Message) { a.evidence, m.HasEvidence = &evidence, true })
}

func (a *liveAnswer) read() (chat.Message, <-chan struct{}) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.message, a.changed
}

// enlist comes before an answer is committed, so that no reader takes it for one that its process has dropped.
// The answer keeps the request's person and scope. Either compose or release must follow.
func (c *Copilot) enlist(ctx context.Context, message chat.Message) (*liveAnswer, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch {
	case c.closed:
		return nil, fault.New(fault.KindUnavailable, "Rote is stopping. Send the message again in a moment.")
	case len(c.writing) >= maxWriting:
		return nil, fault.New(fault.KindBusy, "The copilot is writing %d answers already. Send the message again in a moment.", maxWriting)
	}
	answer := &liveAnswer{id: message.ID, chatID: message.ChatID, message: message, changed: make(chan struct{})}
	answer.ctx, answer.cancel = context.WithCancelCause(context.WithoutCancel(ctx))
	c.writing[answer.id] = answer
	c.writers.Add(1)
	return answer, nil
}

// release sends an answer's followers to the database, which has its end.
func (c *Copilot) release(answer *liveAnswer) {
	c.mu.Lock()
	delete(c.writing, answer.id)
	c.mu.Unlock()
	answer.cancel(nil)
	answer.change(func(*chat.Message) {})
	c.writers.Done()
}

// compose runs a turn to its end, and stores the answer as it grows.
func (c *Copilot) compose(t *turn) {
	answer := t.answer
	defer c.release(answer)
	defer c.options.Process.Listen(db.ChatChannel, db.StopPrefix+answer.id, func(string) { answer.cancel(errStopped) })()
	defer time.AfterFunc(maxAnswerTime, func() { answer.cancel(errTooLong) }).Stop()

	ended := make(chan error, 1)
	go func() {
		defer func() {
			if cause := recover(); cause != nil {
				ended <- fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
			}
		}()
		ended <- t.run(answer.ctx)
	}()
	ticker := time.NewTicker(saveInterval)
	defer ticker.Stop()
	for heard := time.Now(); ; {
		select {
		case err := <-ended:
			c.finish(answer, err)
			t.clearAfter()
			return
		case <-ticker.C:
			if c.save(answer, time.Since(heard) >= pollInterval) {
				heard = time.Now()
			}
		}
	}
}

// save stores what is new, or if poll is set at least asks whether the answer is still wanted. It reports whether the database answered.
func (c *Copilot) save(answer *liveAnswer, poll bool) bool {
	answer.mu.Lock()
	message, evidence, unsaved := answer.message, answer.evidence, answer.unsaved
	answer.unsaved = false
	answer.mu.Unlock()
	if !unsaved && !poll {
		return false
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(answer.ctx), 10*time.Second)
	defer cancel()
	var stop bool
	var err error
	if unsaved {
		stop, err = c.store.Chats.SaveAnswer(ctx, message, evidence)
	} else {
		stop, err = c.store.Chats.AnswerStopAsked(ctx, answer.id)
	}
	if stop || fault.Is(err, fault.KindNotFound) {
		answer.cancel(errStopped)
	}
	answer.mu.Lock()
	defer answer.mu.Unlock()
	if err != nil {
		answer.unsaved = answer.unsaved || unsaved
	} else if answer.evidence == evidence {
		answer.evidence = nil
	}
	return err == nil
}

// finish stores an answer's end. Followers hear of it only afterwards, so nobody is told "done" of an answer that was lost.
func (c *Copilot) finish(answer *liveAnswer, err error) {
	message, _ := answer.read()
	message.Status = chat.AnswerDone
	if err != nil {
		if cause := context.Cause(answer.ctx); cause != nil {
			err = cause
		}
		message.Status, message.Failure = chat.AnswerFailed, c.failureOf(err)
		if errors.Is(err, errStopped) {
			message.Status = chat.AnswerStopped
		}
	}
	ctx, cancel := context.WithTimeout(context.WithoutCancel(answer.ctx), 10*time.Second)
	defer cancel()
	for {
		_, err := c.store.Chats.SaveAnswer(ctx, message, answer.evidence)
		if err == nil || fault.Is(err, fault.KindNotFound) {
			return
		}
		if retry.Sleep(ctx, saveInterval) != nil {
			c.options.Log.Warn("the end of an answer was not stored", "answer", answer.id, "error", err)
			return
		}
	}
}

// clearAfter takes out what a turn has stored of anything that was deleted while it ran.
func (t *turn) clearAfter() {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(t.answer.ctx), 10*time.Second)
	defer cancel()
	if err := t.store.ClearChat(ctx, t.answer.chatID, t.evidence.Origins...); fault.IgnoreNotFound(err) != nil {
		t.options.Log.Warn("a chat was not checked for copies of what has been deleted", "chat", t.answer.chatID, "error", err)
	}
}

func (c *Copilot) failureOf(err error) *chat.AnswerFailure {
	if known, ok := errors.AsType[*answerError](err); ok {
		return new(chat.AnswerFailure(*known))
	}
	if model, ok := errors.AsType[*llm.Error](err); ok {
		return &chat.AnswerFailure{Kind: string(model.Kind), Detail: model.Message}
	}
	if shown, ok := errors.AsType[*fault.Error](err); ok {
		return &chat.AnswerFailure{Kind: string(shown.Kind), Detail: shown.Error()}
	}
	c.options.Log.Error("an answer failed", "error", err)
	return new(chat.AnswerFailure(*errInternal))
}
