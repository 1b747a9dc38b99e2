package skillview

import (
	"slices"
	"strings"

	"rote/internal/automate/runner"
	"rote/internal/model/skill"
	"rote/views/ui"
)

// skillRequest is a curl command that runs a skill by its id, with a sample of each input.
func skillRequest(base string, c runner.Callable) string {
	var inputs, files []string
	fileNames := c.FixedFiles()
	for _, in := range c.Inputs {
		inputs = append(inputs, jsonText(in.Name)+": "+string(in.JSON(in.Sample())))
		if in.Type == skill.FileInput && !slices.Contains(fileNames, in.Sample()) {
			fileNames = append(fileNames, in.Sample())
		}
	}
	for _, name := range fileNames {
		files = append(files, jsonText(name)+`: "CONTENT IN BASE64"`)
	}
	body := []string{`"inputs": ` + jsonObject(inputs)}
	if len(files) > 0 {
		body = append(body, `"files": `+jsonObject(files))
	}
	if c.NeedsAddress() {
		body = append(body, `"url": `+jsonText("https://"+c.Host+"/"))
	}
	return strings.Join([]string{
		"curl " + ui.ShellQuote(base+"/api/v1/skills/"+c.ID+"/runs?wait=30"),
		`-H "Authorization: Bearer $ROTE_TOKEN"`,
		"-d " + ui.ShellQuote(jsonObject(body)),
	}, " \\\n  ")
}

func jsonText(text string) string { return string(skill.Input{Type: skill.TextInput}.JSON(text)) }

func jsonObject(members []string) string { return "{" + strings.Join(members, ", ") + "}" }
