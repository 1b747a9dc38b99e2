package skill

// Effort is what a run took, or what a replay saved.
type Effort struct {
	DurationMS int     `json:"duration_ms"`
	ModelCalls int     `json:"model_calls"`
	Tokens     int     `json:"tokens"`
	Cost       float64 `json:"cost"`
}
