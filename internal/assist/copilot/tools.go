package copilot

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"slices"
	"sync"

	"rote/internal/format/jsonin"
	"rote/internal/model/chat"
	"rote/internal/model/correction"
	"rote/internal/model/run"
	"rote/internal/platform/fault"
	"rote/internal/platform/llm"
)

//go:embed prompts/tools.json
var toolsJSON []byte

var allTools = sync.OnceValue(func() (tools []llm.Tool) {
	var compact bytes.Buffer
	if err := errors.Join(json.Compact(&compact, toolsJSON), json.Unmarshal(compact.Bytes(), &tools)); err != nil {
		panic(err) // the file is embedded, and every test reads it
	}
	return tools
})

// tools stays the same through a chat, since a provider's cache of the prompt includes it.
func (t *turn) tools() []llm.Tool {
	return slices.DeleteFunc(slices.Clone(allTools()), func(tool llm.Tool) bool {
		return t.assistant.ID == "" && (tool.Name == "read_file" || tool.Name == "propose_file_change")
	})
}

func toolTokens(tools []llm.Tool) (tokens int) {
	for _, tool := range tools {
		tokens += tokensIn(tool.Name + tool.Description + string(tool.Parameters))
	}
	return tokens
}

// arguments has the fields of every tool.
type arguments struct {
	Query           string             `json:"query"`
	Status          run.Status         `json:"status"`
	RunID           string             `json:"run_id"`
	SkillID         string             `json:"skill_id"`
	Host            string             `json:"host"`
	Path            string             `json:"path"`
	FromLine        int                `json:"from_line"`
	StepNumber      *int               `json:"step_number"`
	CorrectedTarget *correction.Target `json:"corrected_target"`
	CorrectedValue  *string            `json:"corrected_value"`
	WaitTime        float64            `json:"wait_time"`
	Offset          *correction.Point  `json:"offset"`
	Edits           []chat.FileEdit    `json:"edits"`
	Reason          string             `json:"reason"`

	// maxTokens is how many tokens the result may have.
	maxTokens int
}

type tool func(*turn, context.Context, arguments) (string, error)

var toolsByName = map[string]tool{
	"search_documents":         (*turn).searchDocuments,
	"find_runs":                (*turn).findRuns,
	"get_run":                  (*turn).getRun,
	"get_skill":                (*turn).getSkill,
	"list_corrections":         (*turn).listCorrections,
	"read_file":                (*turn).readFile,
	"read_earlier_attachments": (*turn).readEarlierAttachments,
	"propose_correction":       proposing((*turn).draftCorrection),
	"propose_deprecation":      proposing((*turn).draftDeprecation),
	"propose_file_change":      proposing((*turn).draftFileChange),
}

// useTool tells the model of its own mistakes, so that it can mend them. Any other error ends the answer.
func (t *turn) useTool(ctx context.Context, call llm.ToolCall, tokensLeft int) (string, error) {
	if !slices.ContainsFunc(t.tools(), func(offered llm.Tool) bool { return offered.Name == call.Name }) {
		return "Error: there is no such tool.", nil
	}
	// Even a full prompt leaves room to say what came of a proposal.
	args := arguments{maxTokens: max(min(tokensLeft*3/4, t.options.TokenBudget/4), leastUsefulTokens)}
	ctx, err := t.exchange.Scope(ctx)
	if err != nil {
		return "", err
	}
	var result string
	err = jsonin.Lenient([]byte(call.Arguments), &args)
	if err == nil {
		result, err = toolsByName[call.Name](t, ctx, args)
	}
	if mistake, ok := errors.AsType[*fault.Error](err); ok {
		return "Error: " + mistake.Error(), nil
	}
	return ends(t.exchange.Mask(result), args.maxTokens), err
}
