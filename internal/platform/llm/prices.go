package llm

// Prices are what a million tokens cost, in any one currency.
type Prices struct {
	Input  float64
	Output float64
}

// Set reports whether there is a price, and so whether a cost is worth showing.
func (p Prices) Set() bool { return p.Input > 0 || p.Output > 0 }

// Cost returns the price of that many tokens.
func (p Prices) Cost(promptTokens, completionTokens int) float64 {
	return (float64(promptTokens)*p.Input + float64(completionTokens)*p.Output) / 1e6
}
