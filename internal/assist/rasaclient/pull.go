// Package rasaclient fetches conversations from a Rasa server.
package rasaclient

import (
	"bytes"
	"context"
	"crypto/tls"
	"errors"
	"io"
	"net/http"
	"net/url"
	"time"

	"github.com/golang-jwt/jwt/v5"

	"rote/internal/engine/guard"
	"rote/internal/format/rasa"
	"rote/internal/format/tracker"
	"rote/internal/model/assistant"
	"rote/internal/platform/fault"
)

const (
	pullTimeout = 2 * time.Minute
	// MaxTrackerBytes bounds a tracker, whether it is pulled or uploaded.
	MaxTrackerBytes = 256 << 20
)

// Pull fetches all of a conversation's sessions. client must go through the address guard.
func Pull(ctx context.Context, client *http.Client, s rasa.Server, senderID string) (tracker.Log, error) {
	ctx, cancel := context.WithTimeout(ctx, pullTimeout)
	defer cancel()
	// Asking for an unknown id's tracker starts a session on the server. Asking for its story does not.
	status, body, err := get(ctx, client, s, senderID, "story", url.Values{})
	if err != nil {
		return tracker.Log{}, err
	}
	if status == http.StatusNotFound && bytes.Contains(body, []byte("Conversation ID not found")) {
		return tracker.Log{}, fault.Invalid("sender_id", "is not a conversation that the Rasa server knows")
	}
	if status, body, err = get(ctx, client, s, senderID, "tracker", url.Values{"include_events": {"ALL"}}); err != nil {
		return tracker.Log{}, err
	}
	if status != http.StatusOK {
		return tracker.Log{}, refusal(status)
	}
	logs, err := tracker.Read(body)
	if err != nil || len(logs) != 1 {
		return tracker.Log{}, failed("The answer is not a tracker. Check that the address is the Rasa server's own.")
	}
	if logs[0].OnlyStarted() {
		return tracker.Log{}, fault.Invalid("sender_id",
			"has no messages on the Rasa server, so nothing was imported. Rasa starts an empty session for an id that it does not know; check the id")
	}
	logs[0].SenderID = senderID
	return logs[0], nil
}

func get(ctx context.Context, client *http.Client, s rasa.Server, senderID, part string, query url.Values) (status int, body []byte, err error) {
	if s.Auth == assistant.AuthToken {
		query.Set("token", s.Credential)
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, s.URL+"/conversations/"+url.PathEscape(senderID)+"/"+part+"?"+query.Encode(), nil)
	if err == nil {
		err = authorise(request, s)
	}
	if err != nil {
		return 0, nil, failed("No request can be made from the server's address and credential.")
	}
	// A redirect would take the credential to another address.
	direct := *client
	direct.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	response, err := direct.Do(request)
	if err != nil {
		return 0, nil, unreachable(err)
	}
	defer response.Body.Close()
	if body, err = io.ReadAll(io.LimitReader(response.Body, MaxTrackerBytes+1)); err != nil {
		return 0, nil, failed("The Rasa server's answer was cut short.")
	}
	if len(body) > MaxTrackerBytes {
		return 0, nil, failed("The Rasa server's answer is larger than %d MB.", MaxTrackerBytes>>20)
	}
	return response.StatusCode, body, nil
}

func authorise(request *http.Request, s rasa.Server) (err error) {
	bearer := s.Credential
	if s.Auth == assistant.AuthJWTSecret {
		bearer, err = jwt.NewWithClaims(jwt.SigningMethodHS256, jwt.MapClaims{
			"user": map[string]string{"username": "rote", "role": "admin"}, "exp": time.Now().Add(5 * time.Minute).Unix(),
		}).SignedString([]byte(s.Credential))
	}
	if s.Auth == assistant.AuthJWT || s.Auth == assistant.AuthJWTSecret {
		request.Header.Set("Authorization", "Bearer "+bearer)
	}
	return err
}

// unreachable does not repeat the client's error, which has the address with its token.
func unreachable(err error) error {
	if refused, ok := errors.AsType[*guard.Refusal](err); ok {
		return failed("%v", refused)
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return failed("The Rasa server's certificate is not trusted.")
	}
	if errors.Is(err, context.DeadlineExceeded) {
		return failed("The Rasa server did not answer in time.")
	}
	return failed("The Rasa server cannot be reached. Check its address, and that it is running.")
}

func refusal(status int) error {
	switch {
	case status == http.StatusUnauthorized:
		return failed("The Rasa server refused the credential (401). Check it in the assistant's settings.")
	case status == http.StatusForbidden:
		return failed("The credential may not read this conversation (403). A JWT needs the role admin.")
	case status == http.StatusNotFound:
		return failed("The server has no tracker API at this address (404). Start Rasa with --enable-api.")
	case status == http.StatusConflict:
		return failed("The Rasa server has no model loaded (409).")
	case status >= 300 && status < 400:
		return failed("The Rasa server redirects (%d). Give its final address in the assistant's settings.", status)
	}
	return failed("The Rasa server answered %d %s.", status, http.StatusText(status))
}

func failed(format string, args ...any) error { return fault.New(fault.KindInvalid, format, args...) }
