package copilot

import (
	"context"
	"iter"
	"time"

	"rote/db"
	"rote/internal/model/chat"
	"rote/internal/platform/fault"
)

// stopWait is how long Stop waits to see the answer end.
const stopWait = 3 * time.Second

// Follow yields an answer as it stands, and again whenever it grows, in whichever process it is written. It calls no model.
// A quiet answer is yielded unchanged each second, for heartbeats. The last value is the ended answer, or an error.
func (c *Copilot) Follow(ctx context.Context, chatID, answerID string) iter.Seq2[chat.Message, error] {
	return func(yield func(chat.Message, error) bool) {
		if err := c.checkOwner(ctx, chatID); err != nil {
			yield(chat.Message{}, err)
			return
		}
		stored, stop := c.options.Process.Signal(db.ChatChannel, answerID)
		defer stop()
		for {
			answer, changed, err := c.snapshot(ctx, chatID, answerID)
			if err == nil && answer.Status != chat.Answering {
				var proposals []chat.Proposal
				proposals, err = c.proposals(ctx, chatID)
				answer = withProposals(answer, proposals)
			}
			if !yield(answer, err) || err != nil || answer.Status != chat.Answering {
				return
			}
			if changed == nil {
				changed = stored
			}
			select {
			case <-changed:
			case <-time.After(pollInterval):
			case <-ctx.Done():
				yield(answer, ctx.Err())
				return
			}
		}
	}
}

// snapshot returns an answer as it stands, and if this process is writing it, a channel that closes at its next change.
func (c *Copilot) snapshot(ctx context.Context, chatID, id string) (chat.Message, <-chan struct{}, error) {
	c.mu.Lock()
	if live := c.writing[id]; live != nil && live.chatID == chatID {
		defer c.mu.Unlock()
		message, changed := live.read()
		return message, changed, nil
	}
	c.mu.Unlock()
	message, err := c.store.Chats.Message(ctx, chatID, id)
	if err == nil && message.Role != chat.RoleCopilot {
		err = fault.NotFound("There is no such answer.")
	}
	if err != nil || message.Status != chat.Answering {
		return message, nil, err
	}
	if message.Process != c.options.Process.ID {
		if alive, err := c.store.ProcessAlive(ctx, message.Process); alive || err != nil {
			return message, nil, err
		}
	}
	message.Status, message.Failure = chat.AnswerFailed, c.failureOf(errInterrupted)
	if _, err = c.store.Chats.SaveAnswer(ctx, message, nil); fault.Is(err, fault.KindNotFound) {
		message, err = c.store.Chats.Message(ctx, chatID, id)
	}
	return message, nil, err
}

// Stop ends an answer where it is, in whichever process, and returns it. Stopping an ended answer changes nothing.
func (c *Copilot) Stop(ctx context.Context, chatID, answerID string) (answer chat.Message, err error) {
	deadline, asked := time.Now().Add(stopWait), false
	for answer, err = range c.Follow(ctx, chatID, answerID) {
		if err == nil && !asked {
			err, asked = c.store.Chats.AskAnswerStop(ctx, answerID), true
		}
		if err != nil || time.Now().After(deadline) {
			break
		}
	}
	return answer, err
}

func withProposals(answer chat.Message, all []chat.Proposal) chat.Message {
	for _, proposal := range all {
		if proposal.MessageID == answer.ID {
			answer.Proposals = append(answer.Proposals, proposal)
		}
	}
	return answer
}
