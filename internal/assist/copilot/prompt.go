package copilot

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"rote/internal/format/markdown"
	"rote/internal/model/chat"
)

//go:embed prompts
var promptFiles embed.FS

var (
	prompts = template.Must(template.New("").Funcs(template.FuncMap{
		"fence": markdown.Fence, "json": asJSON, "line": oneLine, "list": jsonList, "next": func(n int) int { return n + 1 },
	}).ParseFS(promptFiles, "prompts/*.tmpl"))

	//go:embed prompts/system.md
	systemPrompt string
)

func render(name string, data any) (string, error) {
	var out strings.Builder
	err := prompts.ExecuteTemplate(&out, name, data)
	return strings.TrimSpace(out.String()), err
}

func jsonList(items []string) string {
	if len(items) == 0 {
		return "[]"
	}
	return "[\n" + strings.Join(items, ",\n") + "\n]"
}

// promptData is what the template of the last message is given.
type promptData struct {
	Question, Assistant string
	About               chat.Subject
	Events              []string
	TickedTurns         []int
	Attached            []chat.Attachment
	// EarlierAttachments counts those of the chat's earlier messages, which a tool can read.
	EarlierAttachments        int
	SearchFailed, LacksManual bool

	Turns                                         []string
	Run, States, Logs, Modified, Files, FileLists []*piece
	Sources                                       []chat.Document
	Omissions                                     string
}

// toolReserve is the share of the budget that the first prompt leaves for what tools answer.
const toolReserve = 0.15

// writePrompt fills the evidence with the messages for the model, within the budget.
func (t *turn) writePrompt() error {
	data, name := t.essentials(), "question.tmpl"
	if t.internal() {
		name = "failure.tmpl"
	}
	bare, err := render(name, data)
	if err != nil {
		return err
	}
	run, err := t.runPieces()
	if err != nil {
		return err
	}
	f, earlier, unoffered := t.focus(), historyOf(t.messages), map[string]int{}
	history, sources, logs, modified, lists := historyPieces(earlier), t.sourcePieces(), t.logPieces(), t.modifiedPieces(f), t.fileListPieces()
	var files, turns, states []*piece
	files, unoffered[fileNoun] = t.filePieces(f)
	if !t.internal() {
		whole := t.subject.log.History()
		data.TickedTurns = t.tickedTurns(whole)
		turns, unoffered[turnNoun] = turnPieces(whole, data.TickedTurns)
		states = t.statePieces()
	}
	all := slices.Concat(run, states, turns, history, sources, logs, modified, files, lists)
	const headingsAndOmissions = 250
	needed := tokensIn(systemPrompt) + toolTokens(t.tools()) + tokensIn(bare) + headingsAndOmissions
	fit(all, int(float64(t.options.TokenBudget)*(1-toolReserve))-needed)
	for _, p := range keptOf(all) {
		t.drawOn(p.origin)
	}

	data.Run, data.States, data.Logs, data.Modified = keptOf(run), keptOf(states), keptOf(logs), keptOf(modified)
	data.Files, data.FileLists, data.Omissions = keptOf(files), keptOf(lists), omissions(all, unoffered)
	for _, p := range keptOf(turns) {
		data.Turns = append(data.Turns, p.Text)
	}
	for i, p := range sources {
		if t.found[i].Content = p.Text; p.kept {
			data.Sources = append(data.Sources, t.addSources(t.found[i:i+1])...)
		}
	}
	for i, p := range history {
		if p.kept {
			t.evidence.History = append(t.evidence.History, chat.SentMessage{Role: earlier[i].Role, Content: p.Text})
		}
	}
	if needed > t.options.TokenBudget {
		t.answer.note(chat.Note{Text: fmt.Sprintf("The question and its attachments alone pass the budget of %d tokens. They were sent whole.", t.options.TokenBudget)})
	}
	if data.Omissions != "" {
		t.answer.note(chat.Note{Text: data.Omissions})
	}
	t.evidence.System, t.evidence.Attachments, t.evidence.Query = systemPrompt, t.attachments, t.query
	t.evidence.LastMessage, err = render(name, data)
	return err
}

// essentials is the part of the last message that no budget trims.
func (t *turn) essentials() promptData {
	data := promptData{
		Question: questionText(t.question()), Assistant: t.assistant.Name, About: t.subject.Subject,
		SearchFailed: t.searchFailed, LacksManual: t.lacksManual, EarlierAttachments: t.earlierAttachments(),
	}
	if t.internal() {
		return data
	}
	for _, attachment := range t.attachments {
		if attachment.Type == BlockEvent {
			data.Events = append(data.Events, attachment.Content)
		} else {
			data.Attached = append(data.Attached, attachment)
		}
	}
	return data
}

func (t *turn) earlierAttachments() (n int) {
	for _, m := range t.messages[:len(t.messages)-1] {
		for _, chip := range m.Chips {
			if !chip.Deleted {
				n++
			}
		}
	}
	return n
}
