package webhooks

import (
	"bytes"
	"context"
	"crypto/tls"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net"
	"net/http"
	"strconv"
	"strings"
	"syscall"
	"time"

	standardwebhooks "github.com/standard-webhooks/standard-webhooks/libraries/go"

	"rote/internal/engine/guard"
	"rote/internal/model/webhook"
	"rote/internal/platform/retry"
)

const maxRetryAfter = time.Hour

// send makes one attempt, and says how long the receiver asked to be left alone. An error is Rote's own, not the receiver's.
func (w *Webhooks) send(ctx context.Context, delivery webhook.Delivery) (attempt webhook.DeliveryAttempt, retryAfter time.Duration, err error) {
	bounded, cancel := context.WithTimeout(ctx, w.timeout)
	defer cancel()
	request, err := w.request(bounded, delivery)
	if err != nil {
		return attempt, 0, err
	}
	start := time.Now()
	response, err := w.client.Do(request)
	attempt = webhook.DeliveryAttempt{At: start, DurationMS: int(time.Since(start).Milliseconds())}
	if err != nil {
		attempt.Problem = w.whyUnanswered(err)
		return attempt, 0, ctx.Err()
	}
	defer response.Body.Close()
	_, _ = io.CopyN(io.Discard, response.Body, 64<<10) // only so that the connection can be used again
	attempt.Status, attempt.Problem = response.StatusCode, whyRefused(response.StatusCode)
	asked, _ := retry.After(response.Header, time.Now())
	return attempt, min(asked, maxRetryAfter), nil
}

func (w *Webhooks) request(ctx context.Context, delivery webhook.Delivery) (*http.Request, error) {
	endpoint, err := w.store.Webhooks.Endpoint(ctx, delivery.WebhookID)
	if err != nil {
		return nil, err
	}
	message, err := w.Message(ctx, delivery)
	if err != nil {
		return nil, err
	}
	body, err := json.Marshal(message)
	if err != nil {
		return nil, err
	}
	now := time.Now()
	signatures, err := sign(endpoint, delivery.ID, now, body)
	if err != nil {
		return nil, err
	}
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, endpoint.URL, bytes.NewReader(body))
	if err != nil {
		return nil, errors.New("the webhook's address cannot be read") // the parser's own error quotes it
	}
	request.Header.Set("Content-Type", "application/json")
	request.Header.Set("User-Agent", "Rote-Webhooks")
	request.Header.Set(standardwebhooks.HeaderWebhookID, delivery.ID)
	request.Header.Set(standardwebhooks.HeaderWebhookTimestamp, strconv.FormatInt(now.Unix(), 10))
	request.Header.Set(standardwebhooks.HeaderWebhookSignature, signatures)
	return request, nil
}

func sign(endpoint webhook.Endpoint, id string, now time.Time, body []byte) (string, error) {
	secrets := []string{endpoint.Secret}
	if now.Before(endpoint.OldUntil) {
		secrets = append(secrets, endpoint.OldSecret)
	}
	signatures := make([]string, len(secrets))
	for i, secret := range secrets {
		signer, err := standardwebhooks.NewWebhook(secret)
		if err == nil {
			signatures[i], err = signer.Sign(id, now, body)
		}
		if err != nil {
			return "", err
		}
	}
	return strings.Join(signatures, " "), nil
}

// whyUnanswered never repeats the error's own text, which quotes the address.
func (w *Webhooks) whyUnanswered(err error) string {
	if refusal, ok := errors.AsType[*guard.Refusal](err); ok {
		return refusal.Error()
	}
	if _, ok := errors.AsType[*net.DNSError](err); ok {
		return "The receiver's name could not be looked up."
	}
	if _, ok := errors.AsType[*tls.CertificateVerificationError](err); ok {
		return "The receiver's certificate is not trusted, has expired, or is for another name."
	}
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return fmt.Sprintf("The receiver did not answer within %g seconds.", w.timeout.Seconds())
	case errors.Is(err, syscall.ECONNREFUSED):
		return "The receiver refused the connection."
	case errors.Is(err, http.ErrSchemeMismatch):
		return "The receiver speaks http, and the address says https."
	}
	return "The connection failed before an answer came."
}

func whyRefused(status int) string {
	answered := strings.TrimSpace(fmt.Sprintf("The receiver answered %d %s", status, http.StatusText(status)))
	switch status / 100 {
	case 2:
		return ""
	case 3:
		return answered + ". Redirects are not followed, so give the final address."
	}
	return answered + "."
}
