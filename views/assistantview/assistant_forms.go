package assistantview

import (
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
