package llmtest

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"testing"

	"rote/internal/platform/llm"
)

// Embedder returns the client of an endpoint that serves only embeddings, and that stops when the test ends.
// embed gets each text, and returns its vector, or an HTTP status with which the whole request fails.
// It runs on the server's goroutines.
func Embedder(t testing.TB, embed func(text string) (vector []float32, status int)) *llm.Client {
	t.Helper()
	type item struct {
		Index     int       `json:"index"`
		Embedding []float32 `json:"embedding"`
	}
	routes := http.NewServeMux()
	routes.HandleFunc("POST /v1/embeddings", func(w http.ResponseWriter, r *http.Request) {
		var request struct{ Input []string }
		if err := json.NewDecoder(r.Body).Decode(&request); err != nil {
			http.Error(w, err.Error(), http.StatusBadRequest)
			return
		}
		data := make([]item, len(request.Input))
		for i, text := range request.Input {
			vector, status := embed(text)
			if status != 0 {
				http.Error(w, `{"error": {"message": "scripted failure"}}`, status)
				return
			}
			data[len(data)-1-i] = item{i, vector} // the protocol promises the indexes, not the order
		}
		_ = json.NewEncoder(w).Encode(map[string][]item{"data": data}) // the caller may have given up
	})
	listener := httptest.NewServer(routes)
	t.Cleanup(listener.Close)
	client, err := llm.New(llm.Config{BaseURL: listener.URL + "/v1"})
	if err != nil {
		t.Fatalf("llmtest: %v", err)
	}
	return client
}
