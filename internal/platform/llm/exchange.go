package llm

import (
	"bytes"
	"io"
	"net/http"

	openai "github.com/sashabaranov/go-openai"
)

const (
	maxErrorBytes      = 64 << 10
	maxPlainReplyBytes = 32 << 20
)

// through returns a go-openai client that sends by an exchange, which puts the base URL's query back.
func (c *Client) through(exchange openai.HTTPDoer) *openai.Client {
	base := *c.base
	base.RawQuery, base.ForceQuery = "", false
	config := openai.DefaultConfig(c.config.APIKey)
	config.BaseURL, config.HTTPClient = base.String(), exchange
	return openai.NewClientWithConfig(config)
}

// exchange is the HTTP client that go-openai is given for one attempt. It does what the library leaves undone,
// and keeps what the library hides.
type exchange struct {
	client      *http.Client
	watchdog    *watchdog
	query       string
	temperature *float64

	// header and complaint are those of the response, once there is one.
	header    http.Header
	complaint complaint
}

// Do sends the request. Any response but a success is returned as a *failure.
func (e *exchange) Do(request *http.Request) (*http.Response, error) {
	// go-openai appends its path to the base URL as text, so the query has to be put back here.
	request.URL.RawQuery = e.query
	if err := e.addTemperature(request); err != nil {
		return nil, err
	}

	e.watchdog.start()
	response, err := e.client.Do(request)
	e.watchdog.stop()
	if err != nil {
		return nil, connectionFailure(err)
	}
	e.header = response.Header
	body := e.watchdog.watch(response.Body)
	if response.StatusCode >= http.StatusMultipleChoices {
		defer func() { _ = response.Body.Close() }()
		return nil, e.rejection(response, body)
	}
	response.Body = newEventFilter(body, response.Body)
	return response, nil
}

func (e *exchange) addTemperature(request *http.Request) error {
	if e.temperature == nil {
		return nil
	}
	body, err := io.ReadAll(request.Body)
	if err != nil {
		return err
	}
	body = withTemperature(body, *e.temperature)
	request.ContentLength = int64(len(body))
	request.GetBody = func() (io.ReadCloser, error) { return io.NopCloser(bytes.NewReader(body)), nil }
	request.Body, err = request.GetBody()
	return err
}

func (e *exchange) rejection(response *http.Response, body io.Reader) *failure {
	if response.StatusCode < http.StatusBadRequest {
		redirect := &failure{kind: KindNotOpenAI, status: response.StatusCode}
		if target, err := response.Location(); err == nil {
			redirect.detail = "it redirects to " + showable(target)
		}
		return redirect
	}
	// A body that did not arrive whole may end in half a key, which redaction would miss. The status says enough.
	if text, err := io.ReadAll(io.LimitReader(body, maxErrorBytes)); err == nil && len(text) < maxErrorBytes {
		e.complaint = parseComplaint(text)
	}
	return complaintFailure(response.StatusCode, e.complaint)
}

// plainExchange is exchange for a reply that is not a stream.
type plainExchange struct{ client *Client }

func (e plainExchange) Do(request *http.Request) (*http.Response, error) {
	request.URL.RawQuery = e.client.base.RawQuery
	response, err := e.client.http.Do(request)
	if err != nil {
		return nil, connectionFailure(err)
	}
	if response.StatusCode >= http.StatusMultipleChoices {
		defer func() { _ = response.Body.Close() }()
		return nil, new(exchange).rejection(response, response.Body)
	}
	response.Body = struct {
		io.Reader
		io.Closer
	}{io.LimitReader(response.Body, maxPlainReplyBytes), response.Body}
	return response, nil
}
