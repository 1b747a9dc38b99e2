package views

// The forms of assistants and conversations.
const (
	FormAssistant       FormID = "assistant-form"
	FormRasaServer      FormID = "rasa-server-form"
	FormDeleteAssistant FormID = "delete-assistant-form"
	FormProject         FormID = "project-form"
	FormAssistantLog    FormID = "log-form"
	FormTrackers        FormID = "trackers-form"
	FormPull            FormID = "pull-form"
)
