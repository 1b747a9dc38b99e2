package api

import (
	"fmt"
	"slices"

	"github.com/go-json-experiment/json/jsontext"

	"rote/internal/format/jsonin"
	"rote/internal/model/skill"
	"rote/internal/platform/fault"
)

// logEntry leaves its input undecoded until its tool is known, because the input of a tool that makes no step may hold anything.
type logEntry struct {
	skill.LogEntry
	Input jsontext.Value `json:"input"`
}

// toolsWithInput are the tools whose input becomes part of a step.
var toolsWithInput = []string{
	"BrowserNavigate", "BrowserType", "BrowserClick", "BrowserClickByName", "BrowserPressKey", "BrowserScroll", "BrowserBatch",
}

func readLog(entries []logEntry) ([]skill.LogEntry, error) {
	log := make([]skill.LogEntry, len(entries))
	for i, entry := range entries {
		log[i] = entry.LogEntry
		if failed := entry.OK != nil && !*entry.OK; failed || entry.Input == nil || !slices.Contains(toolsWithInput, entry.Tool) {
			continue
		}
		// Compacting keeps line numbers, which would count from the input's start, out of an error.
		if err := entry.Input.Compact(); err != nil {
			return nil, err
		}
		if err := jsonin.Lenient(entry.Input, &log[i].Input); err != nil {
			return nil, fault.Under(fmt.Sprintf("action_log[%d].input", i), err)
		}
	}
	return log, nil
}
