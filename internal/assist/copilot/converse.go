package copilot

import (
	"context"
	"strings"

	"rote/internal/assist/door"
	"rote/internal/model/chat"
	"rote/internal/platform/llm"
)

const (
	// maxRounds bounds the calls to the model for one answer.
	maxRounds        = 8
	maxCallsPerRound = 8
	noMoreTools      = "No more tools can be used for this answer. Answer now from what you have."
)

// converse streams the model's answer, and runs the tools that it calls on the way.
func (t *turn) converse(ctx context.Context) error {
	request := llm.Request{Messages: []llm.Message{{Role: llm.RoleSystem, Content: t.evidence.System}}, Tools: t.tools()}
	for _, m := range t.evidence.History {
		request.Messages = append(request.Messages, llm.Message{Role: llm.Role(m.Role), Content: m.Content})
	}
	request.Messages = append(request.Messages, llm.Message{Role: llm.RoleUser, Content: t.evidence.LastMessage})
	for round := 1; round <= maxRounds; round++ {
		reply, err := t.call(ctx, request)
		if llm.KindOf(err) == llm.KindUnsupported && round == 1 && reply.Text == "" {
			t.answer.note(chat.Note{Text: "This model cannot call tools, so it could look nothing up and propose nothing."})
			request.Tools = nil
			continue
		}
		if err != nil {
			return err
		}
		if len(reply.ToolCalls) == 0 {
			if answer, _ := t.answer.read(); strings.TrimSpace(answer.Text) == "" && len(t.proposed) == 0 {
				return errEmpty
			}
			return nil
		}
		request.Messages = append(request.Messages, llm.Message{Role: llm.RoleAssistant, Content: reply.Text, ToolCalls: reply.ToolCalls})
		for i, call := range reply.ToolCalls {
			result := noMoreTools
			if round < maxRounds-1 && i < maxCallsPerRound {
				if result, err = t.useTool(ctx, call, t.options.TokenBudget-requestTokens(request)); err != nil {
					return err
				}
			}
			request.Messages = append(request.Messages, llm.Message{Role: llm.RoleTool, ToolCallID: call.ID, Content: result})
		}
	}
	return errToolLoop
}

// call counts what the model used, also when it failed or was stopped.
func (t *turn) call(ctx context.Context, request llm.Request) (llm.Reply, error) {
	before, _ := t.answer.read()
	gap := ""
	if before.Text != "" {
		gap = "\n\n"
	}
	reply, err := t.exchange.Send(ctx, door.Call{Request: request, Origins: t.evidence.Origins, OnSend: t.keepEvidence, OnText: func(text string) {
		t.answer.write(gap + text)
		gap = ""
	}})
	if used := reply.Usage; used != (llm.Usage{}) {
		t.answer.change(func(m *chat.Message) {
			m.Usage.ModelCalls++
			m.Usage.PromptTokens += used.PromptTokens
			m.Usage.CompletionTokens += used.CompletionTokens
			m.Usage.Estimated = m.Usage.Estimated || used.Estimated
			m.Usage.Cost = t.options.Prices.Cost(m.Usage.PromptTokens, m.Usage.CompletionTokens)
		})
	}
	return reply, err
}

// keepEvidence records the messages as they left the door.
func (t *turn) keepEvidence(sent []llm.Message) {
	evidence, last := t.evidence, 1+len(t.evidence.History)
	evidence.System, evidence.History, evidence.LastMessage = sent[0].Content, nil, sent[last].Content
	for _, m := range sent[1:last] {
		evidence.History = append(evidence.History, chat.SentMessage{Role: string(m.Role), Content: m.Content})
	}
	// The results of a message's calls follow it, in their order.
	for at, m := range sent {
		for i, call := range m.ToolCalls {
			evidence.Tools = append(evidence.Tools, chat.ToolUse{Name: call.Name, Arguments: call.Arguments, Result: sent[at+1+i].Content})
		}
	}
	t.answer.keep(evidence)
}

func requestTokens(request llm.Request) int {
	tokens := toolTokens(request.Tools)
	for _, m := range request.Messages {
		tokens += tokensIn(m.Content)
		for _, call := range m.ToolCalls {
			tokens += tokensIn(call.Arguments)
		}
	}
	return tokens
}
