package skill

// RasaAction is how a Rasa assistant calls a skill.
type RasaAction struct {
	Name string `json:"name"`
	// Inputs and Outputs have the Rasa slot of each of the skill's inputs and outputs.
	Inputs  map[string]string `json:"inputs"`
	Outputs map[string]string `json:"outputs"`
	// OwnResponses has the assistant say its domain's responses, in place of Rote's sentences.
	OwnResponses bool `json:"own_responses"`
}
