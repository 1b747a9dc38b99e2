package openapi

import (
	"net/http"

	"rote/handlers/api"
	"rote/internal/automate/batches"
	"rote/internal/format/xlsx"
	"rote/internal/model/batch"
	"rote/internal/model/paging"
)

func batchesResource() resource {
	return resource{"Batches", "A batch runs one skill over the rows of a CSV or .xlsx file, and does none twice.", []operation{
		op("POST /batches", "createBatch", "Make a draft from a file").takesFile("The CSV or .xlsx file.").
			with(needed("skill", "The skill's id."), fileName, text("header", "The header's row number, or none. Default: detected."),
				text("separator", "comma, semicolon, tab, bar or none. Default: detected."), text("encoding", "Such as windows-1252. Default: detected."),
				text("sheet", "A workbook's sheet, by name or number. Needed if several hold data."),
				text("dates", "The order of a workbook's dates that have none of their own, such as dd/mm/yyyy. Default: yyyy-mm-dd.")).
			answers(http.StatusCreated, batch.Batch{}, "The draft."),
		op("GET /batches", "listBatches", "List batches").
			with(onHost, text("skill", "A skill's id."), choice[batch.Status]("status", ""), text("q", "Words of the file's name.")).paged().gives(paging.Page[batch.Batch]{}, "Newest first."),
		op("GET /batches/:id", "getBatch", "Get a batch").givesBatch(),
		op("PUT /batches/:id/plan", "planBatch", "Map a draft's columns, and set its options").takes(batches.Plan{}).givesBatch(),
		op("POST /batches/:id/rehearse", "rehearseRow", "Rehearse a row up to its first write").takes(api.Rehearsal{}).startsRun(),
		op("POST /batches/:id/start", "startBatch", "Start a draft").givesBatch(),
		op("POST /batches/:id/pause", "pauseBatch", "Let the rows under way finish, and start no more").givesBatch(),
		op("POST /batches/:id/resume", "resumeBatch", "Go on with a paused batch").givesBatch(),
		op("POST /batches/:id/cancel", "cancelBatch", "Skip the rows that have not run").givesBatch(),
		op("GET /batches/:id/rows", "listRows", "List a batch's rows").with(choice[batch.RowState]("state", ""), text("q", "A value.")).paged().
			gives(paging.Page[batches.Row]{}, "In the file's order."),
		op("POST /batches/:id/decide", "decideRows", "Confirm, skip, retry or mark rows").takes(batches.Decision{}).givesBatch(),
		op("GET /batches/:id/results", "getBatchResults", "Download the results").
			sends(http.StatusOK, "Each row with its outcome, in the upload's format, and safe to open in a spreadsheet.", media{"text/csv", nil}, media{xlsx.MediaType, nil}),
		op("DELETE /batches/:id", "deleteBatch", "Erase a batch's file and results").givesNothing(),
		op("GET /hosts/:host/batch-limit", "getBatchLimit", "See how many runs a host is given at once").gives(api.BatchLimit{}, "The limit."),
		op("PUT /hosts/:host/batch-limit", "setBatchLimit", "Set how many runs a host is given at once").takes(api.BatchLimit{}).gives(api.BatchLimit{}, "The limit."),
	}}
}

func (o operation) givesBatch() operation {
	return o.with(wait("the batch to stop")).gives(batch.Batch{}, "The batch as it is now.")
}

var batchNotes = []note{
	{of: batch.RowRef{}, name: "RowRef"},
	{of: batch.Layout{}, name: "SheetLayout"},
	{of: batches.Plan{}, fields: words{"columns": "Each input's column, by its number from 1 or its name.", "fallback": "Default: none, even with a model."}},
	{of: batches.Decision{}, needs: needs("action"), fields: words{"all": "In place of rows: every row that can be confirmed, skipped or retried."}},
	{of: api.Rehearsal{}, fields: words{"row": "Default: the first that is pending."}},
	{of: api.BatchLimit{}, needs: needs("limit")},
}
