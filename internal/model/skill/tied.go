package skill

import (
	"fmt"
	"strconv"
	"strings"
)

// tiedSteps returns the numbers, from 1, of the steps whose description fitted only the value that was taught.
func tiedSteps(steps []Step) (numbers []int) {
	for i, step := range steps {
		if step.Target.isTied() || step.To.isTied() {
			numbers = append(numbers, i+1)
		}
	}
	return numbers
}

// TiedNote says which steps are tied to the taught value. It is empty if none is.
func TiedNote(steps []Step) string {
	var numbers []string
	for _, number := range tiedSteps(steps) {
		numbers = append(numbers, strconv.Itoa(number))
	}
	const cause = "tied to the taught value. Rote tried other values from the same page, and found nothing for them."
	switch last := len(numbers) - 1; {
	case last < 0:
		return ""
	case last == 0:
		return fmt.Sprintf("Step %s is %s", numbers[0], cause)
	default:
		return fmt.Sprintf("Steps %s and %s are %s", strings.Join(numbers[:last], ", "), numbers[last], cause)
	}
}

func (t *Target) isTied() bool { return t != nil && t.Tied }
