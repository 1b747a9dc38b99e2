package skillview

import (
	"fmt"
	"regexp"
	"strings"

	"rote/internal/model/skill"
	"rote/views/ui"
)

// FormTool offers a skill as an MCP tool of its own.
const FormTool ui.FormID = "tool-form"

func toolPath(skillID string) string { return ui.SkillPath(skillID) + "/tool" }

// mayOfferTool reports whether the skill's tool can be made or changed.
func (d SkillData) mayOfferTool() bool { return !d.Deprecated && d.Persisted }

func (d SkillData) toolFields() []ui.Input {
	name := ui.Input{Name: "name", Label: "Tool name", Default: d.Tool.Name, Required: true, Code: true, Hint: "Letters, digits, _ and -."}
	if d.Tool.Name == "" {
		name.Default = proposedToolName(d.Task)
	}
	return []ui.Input{name, {
		Name: "description", Label: "Description", Default: d.Tool.Description, Rows: 2,
		Hint: "Optional. Tell a model when to use it. Rote adds the task, and whether it writes.",
	}}
}

var taskValue = regexp.MustCompile(`"[^"]*"|\{\{[^}]*\}\}|https?://\S+`)

// proposedToolName is a task's words before its first value. It is empty if they would make no name.
func proposedToolName(task string) string {
	words := strings.Split(skill.InputName(taskValue.Split(task, 2)[0]), "_")
	name := strings.Join(words[:min(len(words), 4)], "_")
	if _, err := (skill.Tool{Name: name}).Checked(); err != nil {
		return ""
	}
	return name
}

const httpSettings = `{
  "mcpServers": {
    "rote": {
      "type": "http",
      "url": %s,
      "headers": {"Authorization": "Bearer TOKEN"}
    }
  }
}`

const stdioSettings = `{
  "mcpServers": {
    "rote": {
      "command": "rote",
      "args": ["mcp"],
      "env": {"ROTE_URL": %s, "ROTE_TOKEN": "TOKEN"}
    }
  }
}`

// clientSettings fills one of the above with an address.
func clientSettings(settings, address string) string {
	return fmt.Sprintf(settings, jsonText(address))
}
