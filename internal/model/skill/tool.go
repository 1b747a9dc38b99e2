package skill

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"rote/internal/platform/fault"
	"rote/internal/platform/secret"
)

// The limits of a tool, in characters. Models' APIs take no longer name.
const (
	MaxToolName        = 64
	MaxToolDescription = 1000
)

// BuiltInTools are the names of Rote's own MCP tools.
var BuiltInTools = []string{"add_correction", "deprecate_skill", "get_run", "list_skills", "retry_run", "run_task", "search_docs"}

var toolName = regexp.MustCompile(`^[A-Za-z][\w-]*$`)

// Tool offers a skill to assistants as an MCP tool of its own.
type Tool struct {
	// Name is unique, whatever its letter case.
	Name string `json:"name"`
	// Description tells a model when to use the tool. Without one, the skill's task does.
	Description string `json:"description,omitempty"`
}

// Checked returns the tool without the space around its texts, or says why it cannot be offered.
func (t Tool) Checked() (Tool, error) {
	t.Name = strings.TrimSpace(t.Name)
	t.Description = strings.TrimSpace(strings.ReplaceAll(t.Description, "\r\n", "\n"))
	switch {
	case t.Name == "":
		return t, fault.Invalid("name", "is empty; give one such as refund_order")
	case !toolName.MatchString(t.Name):
		return t, fault.Invalid("name", "must begin with a letter, and have only ASCII letters, digits, _ and -, as in refund_order")
	case len(t.Name) > MaxToolName:
		return t, fault.Invalid("name", "is longer than %d characters", MaxToolName)
	case slices.Contains(BuiltInTools, strings.ToLower(t.Name)):
		return t, fault.Invalid("name", "is that of one of Rote's own tools")
	case utf8.RuneCountInString(t.Description) > MaxToolDescription:
		return t, fault.Invalid("description", "is longer than %d characters", MaxToolDescription)
	case secret.RedactCredentials(t.Description) != t.Description:
		return t, fault.Invalid("description", "seems to hold a key, a password or a card's number, and is stored in clear")
	}
	return t, nil
}

// MayWrite reports whether a replay may change something on the site. It is false only if every step
// that could write has been seen in a good run, and sent no write.
func (s Script) MayWrite() bool {
	return len(s.Steps) == 0 || slices.ContainsFunc(s.Steps, func(step Step) bool {
		unseen := step.Effect == nil || step.Effect.Edition == 0 || step.Effect.Untried
		if unseen && step.Action.Has(MayWrite) {
			return true
		}
		return slices.ContainsFunc(step.Requests(), func(w Write) bool { return w.Required() || w.Class.Changes() })
	})
}

// NeedsAddress reports whether each run must be told where to start.
func (s Script) NeedsAddress() bool {
	return s.Start == "" && len(s.Steps) > 0 && s.Steps[0].Action != Navigate
}

// FixedFiles names the files that each run must bring, whatever its inputs.
func (s Script) FixedFiles() (names []string) {
	for _, step := range s.Steps {
		if step.File != "" && !HasSlot(step.File) && !slices.Contains(names, step.File) {
			names = append(names, step.File)
		}
	}
	return names
}
