package skill

import (
	"bytes"
	"encoding/json"

	"rote/internal/platform/fault"
)

// maxExpectedBytes bounds what a file may have one step expect of its page and its answers, since a replay compares all of it at each look.
const maxExpectedBytes = 256 << 10

// checkExpectations validates an effect from a file, but for its requests' fields and contracts.
func (e *Effect) checkExpectations() error {
	if e == nil {
		return nil
	}
	expected := *e
	expected.Writes = nil
	for _, write := range e.Writes {
		expected.Writes = append(expected.Writes, Write{Path: write.Path, Answer: write.Answer})
	}
	stored, err := json.Marshal(expected)
	if err != nil {
		return err
	}
	sharesLessThanNone := false
	expected.eachPath(func(path *Path) { sharesLessThanNone = sharesLessThanNone || path.Shared < 0 })
	switch {
	case len(stored) > maxExpectedBytes:
		return fault.Invalid("", "expects %d bytes of texts, paths and answers; the limit is %d", len(stored), maxExpectedBytes)
	case hasNUL(stored):
		return fault.Invalid("", "may not hold NUL characters")
	case sharesLessThanNone:
		return fault.Invalid("", `has a path whose "shared" is negative`)
	}
	return nil
}

// hasNUL reports whether one of the texts in some JSON has a NUL character.
func hasNUL(encoded []byte) bool {
	withoutBackslashes := bytes.ReplaceAll(encoded, []byte(`\\`), nil)
	return bytes.Contains(withoutBackslashes, []byte(`\u0000`))
}
