package assistantview

import (
	"rote/internal/model/assistant"
	"rote/views/ui"
)

// The forms of assistants and conversations.
const (
	FormAssistant       ui.FormID = "assistant-form"
	FormRasaServer      ui.FormID = "rasa-server-form"
	FormDeleteAssistant ui.FormID = "delete-assistant-form"
	FormProject         ui.FormID = "project-form"
	FormAssistantLog    ui.FormID = "log-form"
	FormTrackers        ui.FormID = "trackers-form"
	FormPull            ui.FormID = "pull-form"
)

// Options offers the assistants, after an option with the label none that chooses none of them.
func Options(all []assistant.Assistant, none string) []ui.Option {
	choices := []ui.Option{{Value: "", Label: none}}
	for _, assistant := range all {
		choices = append(choices, ui.Option{Value: assistant.ID, Label: assistant.Name})
	}
	return choices
}
