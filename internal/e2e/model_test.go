package e2e

import (
	"encoding/json"
	"regexp"
	"sync"
	"testing"

	"rote/internal/app"
	. "rote/internal/e2e/rig"
	"rote/internal/platform/llm"
	"rote/internal/platform/llm/llmtest"
)

// move is one tool call of a scripted model. Its element is the first line that begins with on, after the line that holds below.
type move struct {
	tool, on, below string
	// onto is on for the destination of a drag.
	onto string
	args args
}

type args map[string]any

func finish(evidence string) move {
	return move{tool: "finish", args: args{"success": true, "evidence": evidence}}
}

func click(on string) move { return move{tool: "click", on: on} }

func fill(on, value string) move { return move{tool: "fill", on: on, args: args{"value": value}} }

func (m move) call(page string) llmtest.Call {
	arguments := args{}
	for name, value := range m.args {
		arguments[name] = value
	}
	for name, line := range map[string]string{"ref": m.on, "to": m.onto} {
		if line == "" {
			continue
		}
		arguments[name] = "missing"
		if match := regexp.MustCompile(`(?s)` + regexp.QuoteMeta(m.below) + `.*?\[(e\d+)\] ` + regexp.QuoteMeta(line)).FindStringSubmatch(page); match != nil {
			arguments[name] = match[1]
		}
	}
	return llmtest.Call{Name: m.tool, Arguments: string(Must(json.Marshal(arguments)))}
}

// model plays the turns that it is given, and gives up when it has none left.
type model struct {
	*llmtest.Server
	mu    sync.Mutex
	turns [][]move
	seen  int
	// before is called ahead of each answer, if it is set.
	before func(llmtest.Request)
}

func startWithModel(t *testing.T, changes ...func(*app.Config)) (*Rote, *model) {
	m := &model{}
	m.Server = llmtest.New(t, m.answer)
	return Start(t, append(changes, func(c *app.Config) { c.Model = llm.Config{BaseURL: m.URL, Model: "scripted"} })...), m
}

// plays sets the next turns, one move each.
func (m *model) plays(moves ...move) {
	turns := make([][]move, len(moves))
	for i := range moves {
		turns[i] = moves[i : i+1]
	}
	m.playsTurns(turns...)
}

func (m *model) playsTurns(turns ...[]move) {
	m.mu.Lock()
	defer m.mu.Unlock()
	m.turns, m.seen = turns, len(m.Requests())
}

// asked returns the requests since the turns were set.
func (m *model) asked() []llmtest.Request { return m.Requests()[m.seen:] }

func (m *model) answer(request llmtest.Request) (reply llmtest.Reply) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.before != nil {
		m.before(request)
	}
	turn := []move{{tool: "finish", args: args{"success": false, "evidence": "The script has ended."}}}
	if len(m.turns) > 0 {
		turn, m.turns = m.turns[0], m.turns[1:]
	}
	for _, move := range turn {
		reply.Calls = append(reply.Calls, move.call(request.Last().Content))
	}
	return reply
}
