package client

import (
	"bytes"
	"context"
	"net/http"
	"net/url"
	"time"
)

const uploadTimeout = 10 * time.Minute

// Upload is what the server did with a project.
type Upload struct {
	AssistantID string   `json:"assistant_id"`
	Files       int      `json:"files"`
	Added       []string `json:"added"`
	Modified    []string `json:"modified"`
	Removed     []string `json:"removed"`
}

// Log is a log that the server has stored.
type Log struct {
	ID          string `json:"id"`
	AssistantID string `json:"assistant_id"`
	Name        string `json:"name"`
	// Problem is the line that reports an error, if one does.
	Problem string `json:"problem"`
}

// UploadProject replaces an assistant's files by a zip's.
func (c *Client) UploadProject(ctx context.Context, assistant string, zip []byte) (Upload, error) {
	return upload[Upload](ctx, c, "/files", url.Values{"assistant": {assistant}}, zip)
}

// UploadLog adds a log to an assistant.
func (c *Client) UploadLog(ctx context.Context, assistant, name string, content []byte) (Log, error) {
	return upload[Log](ctx, c, "/logs", url.Values{"assistant": {assistant}, "name": {name}}, content)
}

// AssistantPage returns the address of an assistant's page.
func (c *Client) AssistantPage(id string) string {
	return c.server + "/assistants/" + url.PathEscape(id)
}

// LogPage returns the address of a log's page.
func (c *Client) LogPage(log Log) string {
	return c.AssistantPage(log.AssistantID) + "/logs/" + url.PathEscape(log.ID)
}

func upload[T any](ctx context.Context, c *Client, path string, query url.Values, content []byte) (result T, err error) {
	request, err := http.NewRequestWithContext(ctx, http.MethodPost, c.server+"/api/v1"+path+"?"+query.Encode(), bytes.NewReader(content))
	if err != nil {
		return result, err
	}
	request.Header.Set("Content-Type", "application/octet-stream")
	patient := *c.http
	patient.Timeout = uploadTimeout
	data, err := c.do(&patient, request)
	return decode[T](c, data, err)
}
