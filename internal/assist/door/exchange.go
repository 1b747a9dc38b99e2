package door

import (
	"context"
	"errors"
	"slices"

	"rote/internal/model/chat"
	"rote/internal/model/scope"
	"rote/internal/platform/fault"
	"rote/internal/platform/llm"
)

var (
	errRefused = fault.New(fault.KindConflict, "Your admin has just set a rule that a message of this chat breaks, so nothing more was sent to the model. Try again.")
	errDeleted = fault.New(fault.KindConflict, "Something that this answer drew on has just been deleted, so nothing more was sent to the model. Try again.")
	errClosed  = fault.New(fault.KindForbidden, "This chat drew on a host that has just been restricted, so nothing more was sent to the model.")

	errAccessEnded = fault.New(fault.KindForbidden, "The access of whoever asked has ended, so nothing more was sent to the model.")
)

// Exchange is the calls to the model for one answer. It is not safe for concurrent use.
type Exchange struct {
	// Rules are those that the last call was held to.
	Rules
	// Messages are those of the chat that may be sent, masked. The last is the question.
	Messages []chat.Message
	// LeftOut counts the earlier messages that the admin's patterns keep back.
	LeftOut int
	// Withheld counts the earlier answers that may quote what has been deleted.
	Withheld int

	door  *Door
	owner chat.Owner
	topic Topic
}

// Open begins the exchange for the last of a chat's messages. A refused question takes its answer out with it.
func (d *Door) Open(ctx context.Context, owner chat.Owner, messages []chat.Message) (*Exchange, error) {
	question := messages[len(messages)-1]
	x := &Exchange{door: d, owner: owner, topic: Topic{ChatID: question.ChatID}}
	var err error
	if x.Rules, err = d.Rules(ctx, x.topic); err != nil {
		return nil, err
	}
	var questionKeptBack bool
	for _, m := range messages {
		refused, err := x.refuses(ctx, m)
		if err != nil {
			return nil, err
		}
		if m.Role != chat.RoleCopilot {
			questionKeptBack = refused || m.Flagged
		}
		switch {
		case refused && !m.Flagged:
			x.LeftOut++
		case m.DrewOnDeleted:
			x.Withheld++
		case !m.Flagged && !questionKeptBack:
			m.Text, m.Gist = x.Mask(m.Text), x.Mask(m.Gist)
			x.Messages = append(x.Messages, m)
		}
	}
	if questionKeptBack {
		return nil, errRefused
	}
	return x, nil
}

// refuses reads a message's attachments only if there is a pattern to hold them to.
func (x *Exchange) refuses(ctx context.Context, m chat.Message) (bool, error) {
	if len(x.patterns) == 0 {
		return false, nil
	}
	if m.Role == chat.RoleCopilot {
		return x.Refuses(m.Text), nil
	}
	var attachments []chat.Attachment
	var err error
	if len(m.Chips) > 0 {
		attachments, err = x.door.store.Chats.Attachments(ctx, m.ID)
	}
	return x.Refuses(Supplied(m, attachments)...), err
}

// Attachments returns what may be sent of those that came with one of the Messages.
func (x *Exchange) Attachments(ctx context.Context, m chat.Message) ([]chat.Attachment, error) {
	if len(m.Chips) == 0 {
		return nil, nil
	}
	attachments, err := x.door.store.Chats.Attachments(ctx, m.ID)
	return x.MaskAttachments(attachments), err
}

// Scope returns a context that has the asker's scope at this moment. An answer outlasts its request.
func (x *Exchange) Scope(ctx context.Context) (context.Context, error) {
	current, err := x.door.store.Hosts.ScopeOf(ctx, scope.Holder(x.owner.Identity))
	if errors.Is(err, scope.ErrAccessEnded) {
		return ctx, errAccessEnded
	}
	if err != nil {
		return ctx, err
	}
	return scope.With(ctx, current), nil
}

// Call is one request of an exchange.
type Call struct {
	llm.Request
	// Origins are all that the request holds copies of.
	Origins []chat.Origin
	// OnSend gets the messages as they leave, and OnText each part of the reply.
	OnSend func([]llm.Message)
	OnText func(string)
}

// Send reads the rules again, and sends a request masked. It sends nothing, and returns a fault, if the request holds what
// has been refused, deleted or closed to the asker since it was put together.
func (x *Exchange) Send(ctx context.Context, call Call) (llm.Reply, error) {
	if err := x.renewRules(ctx); err != nil {
		return llm.Reply{}, err
	}
	if err := x.checkOrigins(ctx, call.Origins); err != nil {
		return llm.Reply{}, err
	}
	request := call.Request
	request.Messages = slices.Clone(request.Messages)
	for i := range request.Messages {
		m := &request.Messages[i]
		m.Content, m.ToolCalls = x.Mask(m.Content), slices.Clone(m.ToolCalls)
		for n, toolCall := range m.ToolCalls {
			m.ToolCalls[n].Arguments = x.maskJSON(toolCall.Arguments)
		}
	}
	call.OnSend(request.Messages)
	return x.door.model.Chat(ctx, request, call.OnText)
}

// renewRules keeps rules that have not changed, since they remember what they have masked.
func (x *Exchange) renewRules(ctx context.Context) error {
	rules, err := x.door.Rules(ctx, x.topic)
	if err != nil || rules.equal(x.Rules) {
		return err
	}
	x.Rules = rules
	for _, m := range x.Messages {
		refused, err := x.refuses(ctx, m)
		if err != nil {
			return err
		}
		if refused {
			return errRefused
		}
	}
	return nil
}

func (x *Exchange) checkOrigins(ctx context.Context, origins []chat.Origin) error {
	ctx, err := x.Scope(ctx)
	if err != nil {
		return err
	}
	_, err = x.door.store.Chats.Get(ctx, x.owner, x.topic.ChatID)
	if fault.Is(err, fault.KindNotFound) {
		return errClosed
	}
	if err != nil {
		return err
	}
	deleted, err := x.door.store.Chats.DeletedOrigins(ctx, x.topic.ChatID, origins)
	if len(deleted) > 0 {
		return errDeleted
	}
	return err
}
