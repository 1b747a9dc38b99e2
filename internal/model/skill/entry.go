package skill

// Entry is how a step gave a field its value. It holds no text of the task's or the page's.
type Entry struct {
	// Keys says which key events the field needs.
	Keys Keys `json:"keys,omitempty"`
	// Given is how the taught value was spelled, and Shown is how the field spelled it.
	Given Spelling `json:"given,omitzero"`
	Shown Spelling `json:"shown,omitzero"`
	// Leaves is set if the step ends by leaving the field. What that causes is part of the step's effect.
	Leaves bool `json:"leaves,omitempty"`
	// SendsAfterMS is set if the typing sent a request before the field was left, to how long the page took to send it.
	SendsAfterMS int `json:"sends_after_ms,omitempty"`
	// Filters is set if the step changed which entries a list shows.
	Filters bool `json:"filters,omitempty"`
}

// Keys is a way to type a text.
type Keys string

// The ways to type. Only KeyByKey ever lets the page see a part of the text.
const (
	// OneEdit is the whole text between one key's down and up.
	OneEdit Keys = ""
	// EveryKey is one edit too, with a key press for each character, for a field that counts keys.
	EveryKey Keys = "every_key"
	// KeyByKey is an edit for each character, for a field that takes no more at once.
	KeyByKey Keys = "key_by_key"
)
