package client

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"rote/internal/automate/batches"
	"rote/internal/model/batch"
	"rote/internal/model/paging"
)

// UploadBatch makes a draft from a file.
func (c *Client) UploadBatch(ctx context.Context, file batches.Upload) (batch.Batch, error) {
	query := url.Values{}
	for name, value := range map[string]string{
		"skill": file.SkillID, "name": file.Name, "sheet": file.Sheet, "dates": file.Dates,
		"header": file.Header, "separator": file.Separator, "encoding": file.Encoding,
	} {
		if value != "" {
			query.Set(name, value)
		}
	}
	return upload[batch.Batch](ctx, c, "/batches", query, file.Content)
}

// PlanBatch maps a draft's columns and sets its options.
func (c *Client) PlanBatch(ctx context.Context, id string, plan batches.Plan) (batch.Batch, error) {
	return call[batch.Batch](ctx, c, http.MethodPut, batchPath(id)+"/plan", plan)
}

// StartBatch starts a draft.
func (c *Client) StartBatch(ctx context.Context, id string) (batch.Batch, error) {
	return call[batch.Batch](ctx, c, http.MethodPost, batchPath(id)+"/start", nil)
}

// PauseBatch lets the rows under way finish, and starts no more.
func (c *Client) PauseBatch(ctx context.Context, id string) (batch.Batch, error) {
	return call[batch.Batch](ctx, c, http.MethodPost, batchPath(id)+"/pause", nil)
}

// AwaitBatch returns a batch once it has stopped, or as it stands after one long poll.
func (c *Client) AwaitBatch(ctx context.Context, id string) (batch.Batch, error) {
	return call[batch.Batch](ctx, c, http.MethodGet, fmt.Sprintf("%s?wait=%d", batchPath(id), pollSeconds), nil)
}

// BatchRows returns the first of a batch's rows that are in a state.
func (c *Client) BatchRows(ctx context.Context, id string, state batch.RowState, limit int) ([]batches.Row, error) {
	page, err := call[paging.Page[batches.Row]](ctx, c, http.MethodGet, fmt.Sprintf("%s/rows?state=%s&limit=%d", batchPath(id), state, limit), nil)
	return page.Items, err
}

// BatchResults returns the file of results, in the upload's format.
func (c *Client) BatchResults(ctx context.Context, id string) ([]byte, error) {
	return c.send(ctx, http.MethodGet, batchPath(id)+"/results", nil)
}

// BatchPage returns the address of a batch's page.
func (c *Client) BatchPage(id string) string { return c.server + batchPath(id) }

func batchPath(id string) string { return "/batches/" + url.PathEscape(id) }
