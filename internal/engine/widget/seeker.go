// Package widget decides how to work the controls that a page draws itself: drop-downs, calendars, sliders and steppers. It does no I/O.
package widget

import (
	"math"

	"rote/internal/engine/observed"
)

// Seeker brings a widget to a value by moves whose effect it only learns by making them. The zero value is ready for use.
type Seeker struct {
	// amounts has what each move did when it was last made.
	amounts map[string]float64
}

// Same reports whether two values are equal, but for the error of a script's arithmetic.
func Same(a, b float64) bool { return math.Abs(a-b) < 1e-9 }

// Saw notes by how much a move has changed the value.
func (s *Seeker) Saw(move string, amount float64) {
	if s.amounts == nil {
		s.amounts = map[string]float64{}
	}
	s.amounts[move] = amount
}

// Next returns the place of the move to make, to go a distance. It is -1 if no move leads any nearer.
func (s *Seeker) Next(distance float64, moves []observed.Move) int {
	// Beyond so many of the best known move, it pays to look for a larger one.
	const far = 6
	best, left := s.best(distance, moves)
	if best >= 0 && math.Abs(distance) <= far*(math.Abs(distance)-left) {
		return best
	}
	towards := int(math.Copysign(1, distance))
	if untried := s.untried(moves, towards); untried >= 0 {
		return untried
	}
	if best >= 0 {
		return best
	}
	// An arrow may give no hint, or a wrong one, as on a page that is written from right to left.
	if untried := s.untried(moves, 0); untried >= 0 {
		return untried
	}
	return s.untried(moves, -towards)
}

// best returns the known move that leaves the least distance, or -1, and that distance.
func (s *Seeker) best(distance float64, moves []observed.Move) (place int, left float64) {
	place, left = -1, math.Abs(distance)
	for i, move := range moves {
		if after := math.Abs(distance - s.amounts[move.Name]); after < left && !Same(after, left) {
			place, left = i, after
		}
	}
	return place, left
}

func (s *Seeker) untried(moves []observed.Move, leans int) int {
	for i, move := range moves {
		if _, tried := s.amounts[move.Name]; !tried && move.Leans == leans {
			return i
		}
	}
	return -1
}
