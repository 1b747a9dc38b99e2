package runview

import (
	"rote/internal/model/run"
	"rote/views/ui"
)

// FormRunFix corrects a step of a run.
const FormRunFix ui.FormID = "fix-form"

// closeUp places a screenshot in its frame so that every candidate shows, up to twice as large as the whole page would.
func closeUp(candidates []run.Candidate) run.Box {
	const margin, leastSide = 0.05, 0.5
	left, top, right, bottom := 1.0, 1.0, 0.0, 0.0
	for _, c := range candidates {
		if b := c.Box; b != nil {
			left, top, right, bottom = min(left, b.X), min(top, b.Y), max(right, b.X+b.Width), max(bottom, b.Y+b.Height)
		}
	}
	if left > right {
		return run.Box{Width: 1, Height: 1}
	}
	side := min(max(right-left+2*margin, bottom-top+2*margin, leastSide), 1)
	shift := func(from, to float64) float64 { return -min(max((from+to-side)/2, 0), 1-side) / side }
	return run.Box{X: shift(left, right), Y: shift(top, bottom), Width: 1 / side, Height: 1 / side}
}
