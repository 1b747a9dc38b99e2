package llmtest

import (
	"bytes"
	"fmt"
	"io"
	"net/http"
)

// The server's moderation flags a text that holds Offence, and fails for one that holds Outage.
const (
	Offence = "scripted-offence"
	Outage  = "scripted-outage"
)

func moderate(w http.ResponseWriter, r *http.Request) {
	body, err := io.ReadAll(r.Body)
	if err != nil || bytes.Contains(body, []byte(Outage)) {
		http.Error(w, "moderation is down", http.StatusInternalServerError)
		return
	}
	w.Header().Set("Content-Type", "application/json")
	_, _ = fmt.Fprintf(w, `{"results": [{"flagged": %t}]}`, bytes.Contains(body, []byte(Offence)))
}
