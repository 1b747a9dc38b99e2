package llm

import "testing"

func TestRejectedParametersAreDroppedAndRemembered(t *testing.T) {
	s := play(t, Config{Temperature: new(0.2)},
		respond(422, `{"detail":[{"loc":["body","stream_options"],"msg":"Extra inputs are not permitted"}]}`),
		respond(400, `{"error":{"message":"Unsupported value.","param":"temperature"}}`),
		respond(400, `{"error":{"message":"'max_tokens' is not supported with this model. Use 'max_completion_tokens' instead."}}`),
		fine())
	request := hello()
	request.MaxTokens = 50
	for range 2 {
		_, err := s.Chat(t.Context(), request, nil)
		wantKind(t, err, "")
	}
	s.wantRequests(t, 5)
	wantBody(t, s.seen()[1], "!stream_options", "temperature", `"max_tokens":50`)
	wantBody(t, s.seen()[4], "!stream_options", "!temperature", `"max_completion_tokens":50`)
	if len(s.waits) != 0 {
		t.Errorf("waits = %v, want none", s.waits)
	}
}

func TestAChangeThatDoesNotHelpIsForgotten(t *testing.T) {
	rejection := respond(400, `{"error":"the tool get_temperature has a bad schema"}`)
	s := play(t, Config{Temperature: new(0.2)}, rejection, rejection, fine())
	_, err := s.Chat(t.Context(), hello(), nil)
	wantKind(t, err, KindBadRequest)
	_, err = s.Chat(t.Context(), hello(), nil)
	wantKind(t, err, "")
	wantBody(t, s.seen()[2], `"temperature":0.2`)
}
