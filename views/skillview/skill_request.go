package skillview

import (
	"encoding/json"
	"fmt"
	"strings"

	"rote/internal/automate/runner"
	"rote/internal/model/skill"
	"rote/views/ui"
)

// skillRequest is a curl command that runs a skill by its id.
func skillRequest(base string, c runner.Callable) string {
	member := func(name, value string) string {
		quotedName, _ := json.Marshal(name) // strings always encode
		quotedValue, _ := json.Marshal(value)
		return fmt.Sprintf("%s: %s", quotedName, quotedValue)
	}
	var inputs []string
	for _, in := range c.Inputs {
		inputs = append(inputs, member(in.Name, fmt.Sprintf("VALUE %d", in.Number)))
	}
	body := `"inputs": {` + strings.Join(inputs, ", ") + "}"
	if c.Start == "" && len(c.Steps) > 0 && c.Steps[0].Action != skill.Navigate {
		body += ", " + member("url", "https://"+c.Host+"/")
	}
	return strings.Join([]string{
		"curl " + ui.ShellQuote(base+"/api/v1/skills/"+c.ID+"/runs?wait=30"),
		`-H "Authorization: Bearer $ROTE_TOKEN"`,
		"-d " + ui.ShellQuote("{"+body+"}"),
	}, " \\\n  ")
}
