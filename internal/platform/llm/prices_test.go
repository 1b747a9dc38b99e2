package llm

import "testing"

func TestPrices(t *testing.T) {
	if got := (Prices{Input: 2, Output: 8}).Cost(500_000, 250_000); got != 3 {
		t.Errorf("cost = %v, want 3", got)
	}
	for prices, want := range map[Prices]bool{{}: false, {Input: 1}: true, {Output: 1}: true} {
		if prices.Set() != want {
			t.Errorf("%+v: Set() = %v", prices, !want)
		}
	}
}
