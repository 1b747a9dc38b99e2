package jsonin

import (
	"bytes"
	"slices"

	"rote/internal/model/correction"
)

// Correction reads a correction. It returns nil for one that says nothing: no JSON, null, {} or [].
func Correction(data []byte) (*correction.Input, error) {
	if slices.Contains([]string{"", "null", "{}", "[]", `""`}, string(bytes.Join(bytes.Fields(data), nil))) {
		return nil, nil
	}
	in := &correction.Input{}
	return in, Lenient(data, in)
}
