package jsonin_test

import (
	"strings"
	"testing"

	"rote/internal/format/jsonin"
	"rote/internal/model/correction"
)

func TestABadCorrectionNamesItsField(t *testing.T) {
	for text, want := range map[string]string{
		`{"wait_time": -1}`: "wait_time", `{"correction_type": "magic"}`: "correction_type", `{"offset": "left"}`: "offset",
		`{"new_target": 7}`: "new_target", `{"host": "a b"}`: "host",
	} {
		in, err := jsonin.Correction([]byte(text))
		if err == nil {
			_, err = in.Resolve(correction.Context{}).Complete("")
		}
		if err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: %v", text, err)
		}
	}
}
